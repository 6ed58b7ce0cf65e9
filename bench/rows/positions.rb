# frozen_string_literal: true

require 'zlib'

# One call from Ruby beside the same call in python-chess, on every position of 300 tournament games.
calls = {
  'legal_moves' => [->(position, _san, _uci) { position.legal_moves }, ->(moves) { moves.join(' ') }],
  'move' => [->(position, san, _uci) { position.move(san) }, :fen],
  'san' => [->(position, _san, uci) { position.san(uci) }, :itself]
}

calls.each do |work, (call, text)|
  Bench.row("Position##{work}", peer: 'python-chess', target: 10) do
    input = made('twic-moves.tsv') do |path|
      rows = PGN.foreach(corpus('games/twic.pgn')).first(300).flat_map do |game|
        game.fen_list[...-1].zip(game.moves, game.uci_moves)
      end
      File.write(path, rows.map { |row| "#{row.join("\t")}\n" }.join)
    end
    cases = File.foreach(input, chomp: true).map { |line| line.split("\t") }
    cases.each { |row| row[0] = PGN::Position.from_fen(row[0]) }
    python = python_peer('position_calls')
    ours { cases.map { |position, san, uci| call.call(position, san, uci) } }
    theirs { self_timed(run(python, work, input)) }
    compare_by { |answer| answer.is_a?(String) ? Integer(answer) : Zlib.crc32(answer.map(&text).join) }
  end
end
