# frozen_string_literal: true

require 'zlib'

# The Ruby API beside python-chess, with neither interpreter's start-up on the clock.
# Each side sums one number for each game; peers/python/read_games.py has the same three.
sums = {
  'tags' => [15, 10, ->(game) { game.tags.size + Zlib.crc32(game.tags['White']) }],
  'moves' => [50, 1, ->(game) { game.moves.size }],
  'fen_list' => [100, 1, ->(game) { Zlib.crc32(game.fen_list.join) }]
}

Bench::Inputs::COLLECTIONS.each do |collection|
  sums.each do |work, (target, megabytes, number)|
    Bench.row("PGN.foreach with #{work}, #{collection}", peer: 'python-chess', target:) do
      input = some_games(collection, megabytes:)
      python = python_peer('read_games')
      ours { PGN.foreach(input).sum(&number) }
      theirs { self_timed(run(python, work, input)) }
      compare_by { |sum| Integer(sum) }
    end
  end

  Bench.row "Read and to_pgn, #{collection}", peer: 'python-chess', target: 30 do
    input = some_games(collection, megabytes: 1)
    python = python_peer('read_games')
    ours { PGN.foreach(input).map(&:to_pgn).join("\n") }
    theirs { self_timed(run(python, 'to_pgn', input)) }
    compare_by { |text| PGN.parse(text).map { |game| [game.result, game.uci_moves, game.moves.map(&:comment)] } }
  end
end

Bench.figure "require 'pgn'", unit: 'ms', under: 30 do
  now = 'Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID, :float_millisecond)'
  script = "start = #{now}; require 'pgn'; print #{now} - start"
  Array.new(5) { Float(run(RbConfig.ruby, '-I', File.join(Bench::ROOT, 'lib'), '-e', script)) }.min
end
