# frozen_string_literal: true

# Both sides ask Stockfish the same questions, and count only their own process's time: the wrapper's cost.
Bench.row 'Engine#analyse at depth 1, 2,000 positions', peer: 'python-chess', target: 1 do
  positions = PGN.foreach(corpus('games/twic.pgn')).lazy.flat_map { |game| game.positions[...-1] }.first(2000)
  python = python_peer('analyse_positions')
  ours do
    PGN::Engine.open('stockfish') do |engine|
      start = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
      moves = positions.map { |position| engine.analyse(position, depth: 1).pv.first }
      Bench::Race::Lap.new(moves.join(' '), Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) - start)
    end
  end
  theirs { self_timed(run(python, 'stockfish', stdin: positions.map(&:fen).join("\n"))) }
end
