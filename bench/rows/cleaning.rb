# frozen_string_literal: true

# Keeping a master collection. Two of its games are bad, so the commands exit with status 1.
output = File.join(Bench::SCRATCH, 'cleaned.pgn')
count_games = ->(path) { File.foreach(path, mode: 'rb').count { |line| line.start_with?('[Event ') } }
peak_bytes = lambda do |tools, *arguments|
  probe = File.expand_path('../harness/peak_memory.rb', __dir__)
  text = tools.run(RbConfig.ruby, '-r', probe, Bench::Programs::PGN2, *arguments, '-o', File::NULL, exits: [0, 1])
  Integer(text.lines.last) * 1024
end

Bench.row 'pgn2 dedupe, masters', peer: 'pgn-extract -D', target: 8, runs: 2 do
  input = masters
  games = count_games.call(input)
  ours { pgn2('dedupe', '--threads', 1, input, '-o', output, exits: [1]) && output }
  theirs { run('pgn-extract', '-s', '--quiet', '-D', input, "-o#{output}.peer") && "#{output}.peer" }
  # The peer ignores the players and shorter copies, so the two agree only on the percentage that is kept.
  compare_by { |path| 100 * count_games.call(path) / games }
end

Bench.figure 'pgn2 dedupe, peak memory, masters', unit: 'bytes a game', under: 200 do
  peak_bytes.call(self, 'dedupe', '--threads', 2, masters).fdiv(count_games.call(masters))
end

Bench.figure 'pgn2 sort, peak memory, ten times masters', unit: 'MB', under: 500 do
  peak_bytes.call(self, 'sort', '--by', 'Date,Event,Round', *[masters] * 10) / 1e6
end

# Games that are all different, but only just, so that each could be a copy of any other.
opening = 'e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7'
detours = ['Kh1 Kh8 Kg1 Kg8', 'Kh2 Kh8 Kg1 Kg8', 'Kf1 Kh8 Kg1 Kg8', 'Qe2 Kh8 Qd1 Kg8']
shapes = {
  'the same players' => lambda do |number|
    moves = Array.new(10) { |place| detours[(number >> (2 * place)) & 3] }
    %([White "Rapport, R"]\n[Black "Ding, L"]\n\n#{opening} #{moves.join(' ')} *\n\n)
  end,
  'unknown players and lines cut short' => lambda do |number|
    random = Random.new(number)
    moves = Array.new(random.rand(12)) { detours.sample(random:) }
    year = random.rand(3).zero? ? '????' : random.rand(1900..2019)
    %([Date "#{year}.??.??"]\n\n#{opening} #{moves.join(' ')} #{%w[1-0 0-1 *].sample(random:)}\n\n)
  end,
  'the same moves' => lambda do |number|
    %([White "Player #{number}"]\n[Black "Ding, L#{number % 999}"]\n\n#{opening} *\n\n)
  end,
  'the same players and moves' => lambda do |number|
    date = number.odd? ? '????.??.??' : "#{1900 + (number % 120)}.#{1 + (number % 11)}.#{1 + (number % 27)}"
    %([Date "#{date}"]\n[Round "#{number + 1}"]\n[White "Rapport, R"]\n[Black "Ding, L"]\n\ne4 e5 *\n\n)
  end
}

shapes.each do |shape, game|
  write = ->(path, games) { File.open(path, 'wb') { |file| games.times { |number| file.write(game.call(number)) } } }
  input = ->(tools, games) { tools.made("#{shape.tr(' ', '-')}-#{games}.pgn") { |path| write.call(path, games) } }

  Bench.figure "pgn2 dedupe, peak memory, a million games with #{shape}", unit: 'bytes a game', under: 200 do
    peak_bytes.call(self, 'dedupe', '--threads', 2, input.call(self, 1_000_000)) / 1e6
  end

  # Time that grows as n log n would give 12, and as n squared 100.
  Bench.figure "pgn2 dedupe, ten times the games with #{shape}", unit: 'times as long', under: 15 do
    few, many = [100_000, 1_000_000].map do |games|
      path = input.call(self, games)
      start = Process.times.to_a.sum
      pgn2('dedupe', '--threads', 1, path, '-o', File::NULL)
      Process.times.to_a.sum - start
    end
    many / few
  end
end
