# frozen_string_literal: true

RSpec.describe PGN::Node, 'edited, written and read again' do
  include Trees

  def outline(game) = game.root.each_node.map { |node| [node.ply, node.uci, node.nags, node.comment] }

  def expect_round_trip(game)
    expect(PGN.parse(game.to_pgn).first.to_h.except(:tags)).to eq(game.to_h.except(:tags))
    expect(outline(PGN.parse(game.to_pgn(format: :export), strict: true).first)).to eq(outline(game))
  end

  %i[promote demote promote_to_main demote_to_last delete].each do |edit|
    it "holds after #{edit} at every node of a game with (A (B))" do
      text = '1. e4 (1. d4 { a } (1. c4 $1 (1. f4) e5) d5 (1... f5 (1... g6))) 1... e5 { b } (1... c5 (1... e6 $2))'
      game_from(text).root.each_node do |original|
        game = game_from(text)
        node_at(game, original.path.join(' ')).public_send(edit)
        expect_round_trip(game)
      end
    end
  end

  it 'holds for any text that a user sets' do
    game = game_from('1. e4 (1. d4 (1. c4)) e5')
    ['1-0', '(1. a3', '[Event "x"]', '; % $1 Grüße ♞'].zip(game.root.each_node) do |text, node|
      node.text = text
      node.clock = 1
    end
    expect_round_trip(game)
  end

  it 'holds for real games with lines added and promoted', :corpus, :untyped do
    random = Random.new(4)
    PGN.foreach(corpus('games/lichess.pgn')).first(20).each do |game|
      game.root.main_line.to_a.sample(5, random:).map(&:parent).each do |node|
        node.play(node.position.legal_moves.sample(random:)).promote_to_main.elapsed = 1.5
      end
      expect_round_trip(game)
    end
  end
end
