# frozen_string_literal: true

RSpec.describe 'reading generated files', :untyped do
  let(:random) { Random.new(20) }

  def pick(*choices) = choices.sample(random:)

  def dressed_move(position, san)
    return pick(san, san.tr('O', '0'), san.downcase, san.tr('-', '–'), position.uci(san)) if san.start_with?('O')

    pick(san, position.uci(san), position.lan(san), san.tr('x', ':'), san.delete('x+#'), san.delete('='),
         san.tr('KQRBN', '♔♕♖♗♘'), san.tr('KQRN', 'kqrn'), san.sub('#', '++'))
  end

  def dressed_line(position, line)
    line.map do |move|
      number = pick('', "#{position.fullmove}.", "#{position.fullmove} ", "#{position.fullmove}… ", '9. ... ')
      variations = move.variations.map { "(#{dressed_line(position, _1)})" }
      words = [dressed_comment(move.starting_comment), number + dressed_move(position, move.notation),
               *move.annotation, dressed_comment(move.comment), *variations]
      position = position.move(move.notation)
      words.compact.join(pick(' ', "\n", "\u00A0", "\t "))
    end.join(pick(' ', "\n"))
  end

  def dressed_comment(comment) = comment && pick("{#{comment}}", "{ #{comment.gsub(' ', "\n\n")} }", ";#{comment}\n")

  def dressed(game)
    tags = game.tags.map { |name, value| pick(%([#{name} "#{value}"]), %(  [#{name} “#{value}”])) }
    result = pick(game.result, game.result.gsub('1/2', '½').sub('-', ' – '), '')
    "#{tags.join(pick("\n", ' ', "\n\n"))}\n\n#{dressed_line(PGN::Position.start, game.moves)} #{result}\n\n"
  end

  it 'gives the same games in any accepted spelling' do
    games = Array.new(120) { generated_game(random) }
    text = games.map { |game| dressed(game) + pick('', "----------\n\n", "% note\n", "\uFEFF") }.join
    ["\n", "\r\n", "\r"].product(%w[UTF-8 UTF-16LE]) do |line_end, encoding|
      read = PGN.parse(text.gsub("\n", line_end).encode(encoding).b, validate: true)
      expect(read.map { _1.to_pgn(format: :export) }).to eq(games.map { _1.to_pgn(format: :export) })
    end
  end

  it 'never lets damage to one game change another' do
    texts = Array.new(30) { "#{generated_game(random).to_pgn(format: pick(:plain, :export))}\n" }
    3000.times do
      before, victim, after = texts.sample(3, random:)
      damaged = victim.b
      place = random.rand(damaged.size - 2)
      removed = [pick(0, 1, 30, damaged.size), damaged.size - 2 - place].min
      damaged[place, removed] = pick('', '{', '}', '(', ')', '[', '"', ';', '*', "\n", "\n\n", random.bytes(8))
      games, = read_all(before.b + damaged + after.b, validate: true)
      shapes = games.values_at(0, -1).map { game_shape(_1) }
      expect(shapes == PGN.parse(before + after).map { game_shape(_1) }).to be(true), "harmed by #{damaged.inspect}"
    end
  end

  it 'brings any text in a tag or comment back' do
    pieces = ['"', '\\', '{', '}', '\\{', '[', ']', '"]', '%', ';', '(', ')', '1-0', ' ', ' ', "\n", "\r", "\t", 'é',
              '♞', '“', "\n\n[Event \"x\"]\n", '[%clk 0:00:01]', ' % ' * 40, 'a' * 90, 'word', "\uFEFF", '$1']
    500.times do
      value, opening, comment = Array.new(3) { Array.new(random.rand(12)) { pieces.sample(random:) }.join }
      game = PGN::Game.new(%w[e4 e5], { 'Annotator' => value }, '*').tap { _1.comment = opening }
      game.moves.first.comment = comment
      { plain: '{}', export: '()' }.each do |format, braces|
        read = parse_one(game.to_pgn(format:))
        expect([read.tags['Annotator'], read.comment, read.moves.first.comment, read.moves.join(' ')].map(&:split))
          .to eq([value, opening.tr('{}', braces), comment.tr('{}', braces), 'e4 e5'].map(&:split))
      end
    end
  end
end
