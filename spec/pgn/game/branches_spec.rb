# frozen_string_literal: true

require 'json'

RSpec.describe PGN::Game, 'as a tree' do
  include Trees

  it 'keeps its nodes when frozen' do
    game = game_from('1. e4').freeze
    expect(game.nodes_at(game.current_position)).to eq([game.root.next])
  end

  it 'can be walked when frozen in depth', :untyped do
    expect(Ractor.make_shareable(described_class.new(%w[e4 e5])).root.main_line.map(&:uci)).to eq(%w[e2e4 e7e5])
  end

  { [14, '!'] => %w[$14 !], '!?' => %w[!?], ['±'] => %w[$16] }.each do |given, written|
    it "copies the annotation #{given.inspect} as to_pgn reads it", :untyped do
      game = described_class.new([PGN::MoveText.new('e4', given)])
      copies = [*game.lines, PGN.merge([game, game]), described_class.from_h(game.to_h)]
      expect([game, *copies].map { |copy| movetext(copy) }).to all(eq("1. e4 #{written.join(' ')}"))
      expect(game.root.next.nags).to eq(game_from("1. e4 #{written.join(' ')}").root.next.nags)
    end
  end

  describe '#lines' do
    let(:game) do
      PGN.parse('[Event "E"] [Result "1-0"] { Plan } 1. e4 $1 { x } e5 ({ Or } 1... c5 2. c3 (2. d4) ' \
                '(2. b4 (2. a3))) 2. Nf3 (2. f4) 1-0').first
    end

    it 'gives a game for each leaf, depth first' do
      expect(game.lines.map { |line| line.moves.join(' ') })
        .to eq(['e4 e5 Nf3', 'e4 e5 f4', 'e4 c5 c3', 'e4 c5 d4', 'e4 c5 b4', 'e4 c5 a3'])
      expect(movetext(game.lines[3])).to eq('{ Plan } 1. e4 $1 { x } { Or } 1... c5 2. d4')
    end

    it 'leaves the result to the main line' do
      expect(game.lines.first(2).map { |line| [line.result, line.tags] })
        .to eq([['1-0', { 'Event' => 'E', 'Result' => '1-0' }], ['*', { 'Event' => 'E', 'Result' => '*' }]])
    end

    it 'shares nothing with the game' do
      line = game.lines.first
      expect { [line.tags['Event'], line.moves[0].comment, line.moves[0].annotation[0]].each(&:clear) }
        .not_to(change { game.to_pgn })
    end

    it 'gives one empty line for a game without moves' do
      expect(described_class.new([]).lines.map(&:moves)).to eq([[]])
    end
  end

  describe '#nodes_at and #transpositions' do
    let(:game) { game_from('1. d4 (1. c4 e6 2. d4 Nf6) (1. Nf3 Nf6 2. Ng1 Ng8) 1... Nf6 (1... Nf6) 2. c4 e6') }

    it 'finds a position by any move order, and the root too' do
      fen = 'rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w KQkq - 0 3'
      expect([fen, PGN::Position.from_fen(fen), PGN::FEN.new(fen)].map do |position|
               game.nodes_at(position).map(&:path)
             end)
        .to all(eq([%w[d4 Nf6 c4 e6], %w[c4 e6 d4 Nf6]]))
      expect(game.nodes_at(PGN::Position.start).map(&:ply)).to eq([0, 4])
      expect(game.nodes_at(PGN::Position.start.move('a3'))).to eq([])
    end

    it 'groups different paths, but not one path written twice' do
      expect(game.transpositions.map { |group| group.map(&:path) })
        .to eq([[[], %w[Nf3 Nf6 Ng1 Ng8]], [%w[d4 Nf6 c4 e6], %w[c4 e6 d4 Nf6]]])
    end

    it 'counts en passant only where it can be played' do
      expect(game_from('1. e4 (1. d4 e6 2. e4) 1... e6 2. d4').transpositions.size).to eq(1)
      expect(game_from('1. e4 e6 (1... d5 2. e5 e6) 2. e5 d5').transpositions).to eq([])
    end
  end

  describe '#to_h and .from_h' do
    let(:game) { PGN.parse('[White "Tal"] { Plan } 1. e4 !? { x } ({ Or } 1. d4 (1. c4)) (1. f4) 1... e5 1-0').first }

    def through_json(game, **options) = PGN::Game.from_h(JSON.parse(JSON.generate(game.to_h), **options))

    it 'keeps the stored form' do
      expect(game.to_h).to eq(
        tags: { 'White' => 'Tal' }, result: '1-0', comment: 'Plan',
        moves: [{ notation: 'e4', annotation: ['!?'], comment: 'x', variations: [0, 1] }, { notation: 'e5' }],
        variations: [[{ notation: 'd4', starting_comment: 'Or', variations: [2] }],
                     [{ notation: 'f4' }], [{ notation: 'c4' }]]
      )
    end

    it 'comes back the same, with either kind of key' do
      game.comment = game.moves[1].comment = '{ braces }'
      copies = [described_class.from_h(game.to_h), through_json(game), through_json(game, symbolize_names: true)]
      expect(copies.map(&:to_pgn)).to all(eq(game.to_pgn))
    end

    it "stays within JSON's nesting limit at any depth", :untyped do
      game = nested_game(12_000)
      expect(through_json(game).to_pgn).to eq(game.to_pgn)
    end

    {
      nil => /the game must be/, {} => /moves must be/, { moves: [{}] } => /moves\[0\] has no notation/,
      { moves: [{ notation: 'e4', comment: 1 }] } => /comment of moves\[0\]/,
      { moves: [], tags: { 'A' => [] } } => /tag "A"/,
      { moves: [], variations: [[{ notation: 'e4', variations: [0] }]] } => /variations\[0\] belongs to no move/,
      { moves: [{ notation: 'e4', variations: [0, 0] }], variations: [[]] } => /missing or taken/,
      { moves: [{ notation: 'e4', variations: [-1] }], variations: [[]] } => /missing or taken/
    }.each do |hash, message|
      it("refuses #{hash.inspect}", :untyped) {
        expect do
          described_class.from_h(hash)
        end.to raise_error(ArgumentError, message)
      }
    end

    it 'round-trips real games', :corpus, :untyped do
      games = Dir[corpus('games/*.pgn')].grep_v(/-zh-/).flat_map { |path| PGN.foreach(path).first(40) }
      expect(games.map { |game| through_json(game).to_pgn }).to eq(games.map(&:to_pgn))
    end
  end
end
