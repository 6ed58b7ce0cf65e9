# frozen_string_literal: true

RSpec.describe PGN::Serializer do
  let(:movetext) { '{ game comment } 1. e4 ?? 1... e5 2. Nf3 $1 { a note } (2. Nc3 d5 (2... f5) 3. exd5) 2... Nf6 *' }

  def movetext_of(game, **options) = game.to_pgn(**options).split("\n\n", 2).last.chomp

  it "keeps 2.0's bytes" do
    expect(described_class.new(parse_one(movetext)).to_s).to eq(%([Result "*"]\n\n#{movetext}\n))
    expect(PGN::Game.new([], nil, '1-0').to_pgn).to eq(%([Result "1-0"]\n\n1-0\n))
    expect(PGN::Game.new(%w[e4 e5], { 'B' => '1', 'A' => 2 }).to_pgn).to eq(%([B "1"]\n[A "2"]\n\n1. e4 e5 *\n))
  end

  it 'writes the moves that a subclass gives', :untyped do
    game = Class.new(PGN::Game) { def moves = super.first(1) }.new(%w[e4 e5])
    expect([game.to_pgn.lines.last, game.to_h[:moves].size]).to eq(["1. e4 *\n", 1])
  end

  it 'numbers from the FEN tag' do
    game = PGN::Game.new(%w[Kd7 Kd2], { 'FEN' => '4k3/8/8/8/8/8/8/4K3 b - - 0 27' })
    expect(movetext_of(game)).to eq('27... Kd7 28. Kd2 *')
  end

  it 'leaves out what it is asked to' do
    game = parse_one(movetext)
    expect(movetext_of(game, comments: false, variations: false, annotations: false)).to eq('1. e4 e5 2. Nf3 Nf6 *')
    expect(movetext_of(game, comments: false, variations: false)).to eq('1. e4 ?? 1... e5 2. Nf3 $1 2... Nf6 *')
  end

  it 'escapes tag values' do
    expect(PGN::Game.new([], { 'A' => %(a "b" \\\r\nc) }).to_pgn).to start_with('[A "a \"b\" \\\\ c"]')
  end

  it 'writes braces after a semicolon, or in export as parentheses' do
    game = PGN::Game.new([PGN::MoveText.new('e4', nil, 'a } b'), 'e5'])
    expect(movetext_of(game)).to eq("1. e4 ; a } b\n1... e5 *")
    expect(movetext_of(game, format: :export)).to eq('1. e4 { a ) b } 1... e5 *')
  end

  it 'refuses what PGN cannot hold' do
    looped = PGN::MoveText.new('e4').tap { |move| move.variations << [move] }
    {
      PGN::Game.new([], { 'A "' => '1' }) => /tag name/, PGN::Game.new(['e4 1-0']) => /move/,
      PGN::Game.new([PGN::MoveText.new('e4', ['}'])]) => /annotation/, PGN::Game.new([], nil, 'won') => /result/,
      PGN::Game.new([looped]) => /contains itself/
    }.each { |game, reason| expect { game.to_pgn }.to raise_error(ArgumentError, reason) }
  end

  describe 'in export format' do
    it 'writes the roster, then sorted tags, canonical SAN and NAGs' do
      game = parse_one('[Opening "x"] [White "A"] [ECO "y"] 1. Ngf3!? (1. e4+ d5 2. ed5) e5 2. Ne5 1-0')
      expect(game.to_pgn(format: :export)).to eq(<<~PGN)
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "A"]
        [Black "?"]
        [Result "1-0"]
        [ECO "y"]
        [Opening "x"]

        1. Nf3 $5 (1. e4 d5 2. exd5) 1... e5 2. Nxe5 1-0
      PGN
    end

    it 'gives a set-up the tags that other programs need' do
      tags = parse_one(parse_one('[FEN "4k3/8/8/8/8/8/8/1R3K1R w HB"] *').to_pgn(format: :export)).tags
      expect(tags).to include('SetUp' => '1', 'Variant' => 'Chess960', 'FEN' => '4k3/8/8/8/8/8/8/1R3K1R w KQ - 0 1')
    end

    it 'keeps lines short, and starts none with % or [' do
      comment = "#{'[%clk 0:00:01] ' * 20}#{'% ' * 100}#{'é [x] ' * 30}".strip
      lines = movetext_of(PGN::Game.new([PGN::MoveText.new('e4', nil, comment)]), format: :export).lines(chomp: true)
      expect(lines).to all(match(/\A[^\[% ].{0,78}\z/))
      expect(parse_one(lines.join("\n")).moves.first.comment).to eq(comment)
    end
  end

  shared_examples 'a round trip' do
    it 'reads back the same, and writes the same bytes again' do
      read = PGN.parse(games.map(&:to_pgn).join("\n"))
      expect(read.map { game_shape(_1) }).to eq(games.map { game_shape(_1) })
      expect(read.map(&:to_pgn)).to eq(games.map(&:to_pgn))
    end

    it 'exports what strict reading and pgn-extract take without a complaint' do
      exported = games.map { _1.to_pgn(format: :export) }
      expect(PGN.parse(exported.join("\n"), strict: true).map { _1.to_pgn(format: :export) }).to eq(exported)
      expect(exported.flat_map(&:lines).grep_v(/\A\[/).map(&:size).max).to be <= 80
      written, complaints = pgn_extract(stdin: exported.join("\n"))
      expect([written.b.scan(/^\[Event /).size, complaints]).to eq([games.size, ''])
    end
  end

  context 'with the samples' do
    let(:games) { PGN.read(Games::SAMPLES) }

    include_examples 'a round trip'
  end

  context 'with generated games', :untyped do
    let(:games) { Random.new(9).then { |random| Array.new(150) { generated_game(random) } } }

    include_examples 'a round trip'
  end

  context 'with the corpus', :corpus, :untyped do
    let(:games) { %w[lichess twic].flat_map { PGN.read(corpus("games/#{_1}.pgn")) } }

    include_examples 'a round trip'
  end
end
