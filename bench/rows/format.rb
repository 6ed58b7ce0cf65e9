# frozen_string_literal: true

require 'digest'

# Both sides write a file. Each leaves out the two games with an illegal move, so the files hold as many.
output = ->(name) { File.join(Bench::SCRATCH, "formatted-#{name}.pgn") }
# Each run writes a new file, since replacing one waits for the disk.
removing = ->(&read) { ->(path) { read.call(path).tap { File.delete(path) } } }
games_in = removing.call { |path| File.foreach(path, mode: 'rb').count { |line| line.start_with?('[Event ') } }

{ 'pgn2 format' => [[], [], 8],
  'pgn2 format --add eco,opening' => [%w[--add eco,opening], %w[-e/usr/share/pgn-extract/eco.pgn], 10] }
  .each do |name, (our_options, their_options, target)|
  Bench.row "#{name}, masters", peer: "pgn-extract -s #{their_options.join[0, 2]}".strip, target:, runs: 2 do
    input = masters
    ours do
      output['ours'].tap { pgn2('format', input, *our_options, '--threads', 1, '-o', _1, exits: [1]) }
    end
    theirs { output['peer'].tap { run('pgn-extract', '-s', *their_options, input, '-o', _1) } }
    compare_by(&games_in)
  end
end

Bench.row 'pgn2 format, two threads, masters', peer: 'one thread', target: 1.7, clock: :wall do
  input = masters
  format_on = ->(threads) { output[threads].tap { pgn2('format', input, '--threads', threads, '-o', _1, exits: [1]) } }
  ours { format_on[2] }
  theirs { format_on[1] }
  compare_by(&removing.call { |path| Digest::MD5.file(path).hexdigest })
end
