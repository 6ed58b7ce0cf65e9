# frozen_string_literal: true

# Perft on one thread with no hash table. Every side counts its last ply in bulk, and is a whole process.
positions = {
  'start position' => [PGN::FEN::INITIAL, 7],
  'Kiwipete' => ['r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1', 6]
}

positions.each do |name, (fen, depth)|
  %w[cozy-chess shakmaty Stockfish].each do |peer|
    Bench.row("perft #{depth}, #{name}", peer:, target: 2, runs: 2) do
      ours { pgn2('perft', depth, fen, '--threads', 1) }
      if peer == 'Stockfish'
        theirs { run('stockfish', stdin: "position fen #{fen}\ngo perft #{depth}\nquit\n")[/Nodes searched: (\d+)/, 1] }
      else
        program = rust_peer('perft', avx512: true)
        theirs { run(program, peer, depth, fen) }
      end
      compare_by { |paths| Integer(paths) }
    end
  end
end
