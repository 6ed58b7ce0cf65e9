# frozen_string_literal: true

require 'zlib'

RSpec.describe PGN::ParseError, '#partial_game' do
  def errors(text, **options)
    [].tap { |found| PGN.parse(text, validate: true, on_error: found.method(:push), **options) }
  end

  def partial(text, **options) = errors(text, **options).fetch(0).partial_game

  def movetext(game)
    words = game.to_pgn.gsub(/^\[.*\]$/, '').split.join(' ')
    words.gsub(/\d+\.+ ?/, '').gsub(/([({]) | ([)}])/, '\1\2')
  end

  it 'has the tags, and the moves, comments and variations before the fault' do
    game = partial(%([White "Ann"]\n[Result "1-0"]\n\n{Hi} 1. e4! {best} (1. d4 d5) e5 2. Ke3 {no} Nc6 1-0))
    expect(game).to have_attributes(tags: { 'White' => 'Ann', 'Result' => '1-0' }, result: '1-0', pgn: nil)
    expect(movetext(game)).to match(/\A\{Hi\} e4 ?(!|\$1) \{best\} \(d4 d5\) e5 1-0\z/)
    expect(game.push('Nf3').uci_moves).to eq(%w[e2e4 e7e5 g1f3])
  end

  {
    '1. e4 e5 2. Zz9 Nc6 *' => 'e4 e5 *',
    '1. e4 e5 2. Ke3 Nc6 3. Zz9 *' => 'e4 e5 *',
    '1. e4 e5 2. Zz9 Nc6 } *' => 'e4 e5 *',
    '1. e4 ((1. d4) 1. c4) zz *' => 'e4 *',
    '1. e4 ($1) e5 zz *' => 'e4 *',
    '[White "A"] 1. (d4) e4 zz *' => '*',
    '[White "A"] 1. $1 Ke3 *' => '*',
    '1. e4 e5 {open 2. Nf3 *' => 'e4 e5 *',
    '1. e4 e5 ) 2. Nf3 *' => 'e4 e5 *',
    '1. e4 e5 (1... c5 2. Nf3 *' => 'e4 e5 *',
    '1. e4 (1. d4 d5 (1... Nf6 2. Ke3) 2. c4) e5 *' => 'e4 (d4 d5 (Nf6)) *',
    '1. e4 ({why not} 1. Ke2) e5 *' => 'e4 *',
    '1. e2-e4 e7e5 2. ng1f3 Ke6 *' => 'e4 e5 Nf3 *',
    '1. e4 e5 2. Sf3 Sc6 3. Lb5 Dd4 4. O-O *' => 'e4 e5 Nf3 Nc6 Bb5 *',
    '1. e4 e5 2. Sf3 Sc6 3. Lb5 {open' => 'e4 e5 Nf3 Nc6 Bb5 *',
    '1. Ke2 *' => '*'
  }.each do |text, readable|
    it "reads #{text} as #{readable}" do
      expect(movetext(partial(%([Event "?"]\n\n#{text})))).to eq(readable)
    end
  end

  it 'reads as the game was read' do
    expect(partial('1. e4 e5 2. Re2 Zz9 *', language: :fr).moves.map(&:to_s)).to eq(%w[e4 e5 Ke2])
    expect(partial(%([White "Таль"]\n\n1. e4 {ход} Zz9 *).encode('KOI8-R').b, encoding: 'KOI8-R'))
      .to have_attributes(tags: { 'White' => 'Таль' }, moves: [have_attributes(comment: 'ход')])
    expect(partial(%([White "Réti"]\n\n1. e4 Zz9 *).encode('Windows-1252').b).tags).to eq('White' => 'Réti')
    expect(movetext(partial('1. e4 e5 2. Ng1-f3 Nc6 *', strict: true))).to eq('e4 e5 *')
    expect(movetext(partial('1. e4 (1. d4 (1. c4)) e5 *', max_depth: 1))).to eq('e4 (d4) *')
  end

  it 'does not take the start of a move for a whole one where a stream breaks' do
    cut = lambda do |text|
      Zlib::Deflate.new(Zlib::DEFAULT_COMPRESSION, Zlib::MAX_WBITS + 16).deflate(text, Zlib::SYNC_FLUSH)
    end
    head = %([White "Réti"]\n[FEN "4k3/8/8/8/8/8/8/R3K2R b KQ - 0 1"]\n\n1... Ke7 )
    ["#{head}2. O-O", "#{head}{é".b.chop].each do |text|
      expect(partial(cut[text])).to have_attributes(uci_moves: %w[e8e7], tags: include('White' => 'Réti'))
    end
  end

  it 'belongs to its own game, from every kind of reading, and after Marshal' do
    text = "; Notes\n\n1. a3 Zz9 *\n\n1. e4 *\n\n[Event \"?\"]\n\n1. d4 d5 2. Ke3 *\n\n1. h3 h6 2. h5 *"
    [errors(text), PGN.check(StringIO.new(text), threads: 2).errors, Marshal.load(Marshal.dump(errors(text)))]
      .each { |found| expect(found.map { _1.partial_game.uci_moves }).to eq([%w[a2a3], %w[d2d4 d7d5], %w[h2h3 h7h6]]) }
  end

  it 'is the whole game for a warning' do
    warning, = PGN.check(StringIO.new('1. f3 e5 2. g4 Qh4# 1-0')).warnings
    expect(movetext(warning.partial_game)).to eq('f3 e5 g4 Qh4# 1-0')
  end

  it 'is nil where nothing can be read or played' do
    ['Dear Ann, how are you?', '1. Ke2 *', %([FEN "8/8"]\n\n1. e4 *), %([Variant "Bughouse"]\n\n1. e4 *)].each do |text|
      expect(partial(text)).to be_nil
    end
    expect(partial(%([Event "?"]\n\n1. e4 e5 2. Nf3 *), max_game_bytes: 20)).to be_nil
    expect(described_class.new.partial_game).to be_nil
  end

  it 'holds only legal moves, whatever the damage' do
    random = Random.new(7)
    text = %([White "A"]\n\n1. e4 {a} e5 (1... c5 2. Nf3 (2. c3 d5) d6 $1) 2. Nf3 Nc6 3. Bb5 (3. Bc4) a6 4. O-O 1-0)
    damaged = Array.new(400) { text.dup.tap { _1[random.rand(text.size), 1] = '(){}[]"$Ka1 '.chars.sample(random:) } }
    games = damaged.flat_map { errors(_1) }.filter_map(&:partial_game)
    expect(games.size).to be > 200
    games.each { |game| expect(PGN.parse(game.to_pgn, validate: true).first.uci_moves).to eq(game.uci_moves) }
  end
end
