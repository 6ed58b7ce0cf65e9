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

  # The generator that `legal_moves` and the engine use, without the counting kernel.
  Bench.row("perft #{depth}, plain generator, #{name}", peer: 'cozy-chess', runs: 2) do
    program = rust_peer('perft', portable: true)
    command = [RbConfig.ruby, Bench::Programs::PGN2, 'perft', depth, fen, '--threads', 1]
    ours { run(command, env: { 'PGN2_PLAIN' => '1' }) }
    theirs { run(program, 'cozy-chess', depth, fen) }
    compare_by { |paths| Integer(paths) }
  end
end
