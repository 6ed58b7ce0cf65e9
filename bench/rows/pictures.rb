# frozen_string_literal: true

Bench.row 'Position#to_svg', peer: 'python-chess' do
  fens = PGN.foreach(corpus('games/lichess.pgn')).first(10).flat_map(&:fen_list)
  path = File.join(Bench::SCRATCH, 'diagrams.fen')
  python = python_peer('diagrams')
  File.write(path, fens.join("\n"))
  positions = fens.map { |fen| PGN::Position.from_fen(fen) }
  ours { positions.sum { |position| position.to_svg.scan('data-piece=').size } }
  theirs { self_timed(run(python, path)) }
  compare_by { |pieces| Integer(pieces) }
end

Bench.figure 'pgn2 view, the page for lichess.pgn', unit: 'MB', under: 5 do
  pgn2('view', corpus('games/lichess.pgn')).bytesize / 1e6
end
