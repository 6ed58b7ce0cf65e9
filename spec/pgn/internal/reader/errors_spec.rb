# frozen_string_literal: true

RSpec.describe 'refusing bad input' do
  {
    '1. e4 e5 2. Nf5 1-0' => [13, 'illegal move 2. Nf5'],
    '1. e4 (1. d4 d4) 1-0' => [14, 'illegal move 1... d4'],
    '1. Nf3 a6 2. d3 a5 3. Nd2 1-0' => [23, 'ambiguous move 3. Nd2'],
    '1. e4 {é} Zf6 1-0' => [11, '"Zf6" is not a move'],
    '1. N f3 1-0' => [4, '"N" is not a move'],
    '1. e4 {never closed e5 1-0' => [7, 'unclosed comment'],
    '1. e4 (1. d4 1-0' => [7, 'unclosed variation'],
    '1. e4 } 1-0' => [7, 'closes no comment'],
    '1. e4 ) 1-0' => [7, 'closes no variation'],
    '(1. d4) 1. e4 1-0' => [1, 'no move before it'],
    '1. e4 e5 2.' => [10, 'cut off'],
    '1. e4 1-0 e5 2. Nf3 1-0' => [11, 'moves follow the result']
  }.each do |movetext, (column, reason)|
    it "names the place of #{reason}, and reads on" do
      bad = roster_game('bad', movetext)
      games, errors = read_all(roster_game('a') + bad + roster_game('b', '1. d4 {its own} 1-0'), validate: true)
      expect(events(games)).to eq(%w[a b])
      expect(errors).to match([have_attributes(game_number: 2, line: 19, column:, source: bad,
                                               message: include(reason))])
    end
  end

  {
    '[Variant "Bughouse"]' => 'variant Bughouse',
    '[FEN "8/8/8/8/8/8/8/4K3 w - - 0 1"]' => 'Black has no king',
    '[FEN "nonsense"]' => 'FEN',
    '[Opening "never closed' => 'tag',
    'Opening "no bracket"]' => 'Opening',
    '[Opening unquoted]' => 'tag'
  }.each do |tag, reason|
    it "refuses the whole game with the tag #{tag}" do
      games, errors = read_all(roster_game('a') + roster_game('bad').sub('[Site', "#{tag}\n[Site") + roster_game('b'))
      expect(events(games)).to eq(%w[a b])
      expect(errors).to match([have_attributes(game_number: 2, line: 12, message: include(reason))])
    end
  end

  it 'lets no unclosed comment swallow a game with a stray brace, or one with a single tag' do
    unclosed = roster_game('bad', '1. e4 {oops 1-0')
    expect(events(read_all(unclosed + roster_game('b }')).first)).to eq(['b }'])
    expect(events(read_all(%(#{unclosed}[Event "b"]\n\n1. d4 {fine} *)).first)).to eq(['b'])
  end

  it 'lets no unclosed comment swallow a game that starts on its line' do
    text = roster_game('bad', '1. e4 {oops 1-0').sub(/\s+\z/, ' ') + roster_game('b', '1. d4 {its own} 1-0')
    [text, text.tr("\n", ' ')].each do |file|
      games, errors = read_all(file)
      expect([events(games), errors.map(&:reason)]).to eq([['b'], ['unclosed comment']])
    end
  end

  it 'reads the game that a cut-off one runs into' do
    whole = roster_game('bad', '1. e4 {a comment} e5 2. Nf3 1-0')
    ['a comm', 'Nf'].each do |cut|
      games, errors = read_all(whole[0, whole.index(cut) + cut.size] + roster_game('b'))
      expect([events(games), errors.size]).to eq([['b'], 1])
    end
  end

  it 'raises by default, after the games before the bad one, and with the path' do
    Dir.mktmpdir do |folder|
      File.write(path = File.join(folder, 'games.pgn'), roster_game('a') + roster_game('bad', '1. e5 1-0'))
      seen = []
      expect { PGN.foreach(path, validate: true) { seen << _1 } }
        .to raise_error(PGN::UnconsumedInputError, start_with("#{path}:19:4: game 2: illegal move 1. e5"))
      expect(events(seen)).to eq(['a'])
      expect(events(PGN.read(path, validate: true, on_error: :skip))).to eq(['a'])
    end
  end

  {
    'a picture' => "\x89PNG\r\n\x1A\n\0\0", 'a web page' => %(<!DOCTYPE html>\n<pre>\n[Event "a"]\n\n1. e4 *\n</pre>),
    'a ChessBase file' => "\0\0\x2C\0\x2E\x01\0\0", 'prose' => "Dear all,\nthe club meets at 8.\n",
    'JSON' => '{"moves": "e4 e5"}', 'a JSON list' => '[{"moves": "e4"}]', 'noise' => Random.new(1).bytes(100_000)
  }.each do |kind, bytes|
    it "refuses #{kind} as not PGN" do
      expect { PGN.parse(bytes) }.to raise_error(PGN::ParseError, /not PGN/)
    end
  end

  describe 'past a limit', :untyped do
    def expect_refusal(movetext, option, **options)
      games, errors = read_all(roster_game('a') + roster_game('big', movetext) + roster_game('b'), **options)
      expect(errors).to match([be_a(PGN::LimitError).and(have_attributes(game_number: 2, message: include(option)))])
      expect(games.map { [_1.tags['Event'], _1.location.line] }).to eq([['a', 1], ['b', 21 + movetext.count("\n")]])
    end

    it 'refuses a long game' do
      expect_refusal("1. e4 {#{'x' * 500}} 1-0", 'max_game_bytes', max_game_bytes: 300)
    end

    it 'refuses a game that is too long to hold' do
      expect_refusal("1. e4 {#{"word\n" * 1_000_000}} 1-0", 'max_game_bytes', max_game_bytes: 300)
      expect_refusal("#{"Nf3 Nf6 Ng1 Ng8\n" * 300_000}1-0", 'max_game_bytes', max_game_bytes: 300)
    end

    it 'refuses a game just past a large limit, and reads one just below it' do
      movetext = "#{"g1f3 g8f6 f3g1 f6g8\n" * 55_000}1-0"
      expect_refusal(movetext, 'max_game_bytes', max_game_bytes: movetext.size)
      game = roster_game('a', "1. e4 {#{'x' * 1_100_000}} 1-0")
      expect(events(PGN.parse(game + roster_game('b'), max_game_bytes: game.strip.size))).to eq(%w[a b])
    end

    it 'reads a short last game after one that is too long' do
      [[1_500_000, %([Event "b"]\n\n)], [1_500_000, ''], [5_000_000, %([Event "b"]\n\n)]].each do |size, tags|
        games, errors = read_all("#{roster_game('big', "1. e4 {#{'x' * size}} *")}#{tags}1. d4 *",
                                 max_game_bytes: 1 << 20)
        expect([games.map(&:moves), errors.map(&:class)]).to eq([[%w[d4]], [PGN::LimitError]])
      end
    end

    it 'refuses deep variations' do
      expect_refusal('1. e4 (1. d4 (1. c4)) 1-0', 'max_depth', max_depth: 1)
      expect_refusal("1. e4 #{'(1. d4 ' * 1001}#{')' * 1001} 1-0", 'max_depth')
    end

    it 'passes over padding of any length' do
      padding = "\0" * 3_000_000
      games = PGN.parse(padding + roster_game('a') + padding + roster_game('b') + padding, max_game_bytes: 300)
      expect(events(games)).to eq(%w[a b])
    end
  end

  describe 'below the limits, inside a thread', :untyped do
    it 'reads many small games with an unbalanced brace' do
      expect(Thread.new { PGN.parse("1. e4 {{} *\n\n" * 20_000).size }.value).to eq(20_000)
    end

    {
      '100,000 plies' => 'Nf3 Nf6 Ng1 Ng8 ' * 25_000,
      '10,000 variations on a move' => "1. e4 #{'(1. d4) ' * 10_000}",
      'variations 1,000 deep' => "1. e4 #{'(1. d4 ' * 1000}#{')' * 1000}",
      '200,000 move numbers in a row' => "1. e4 #{'1... ' * 200_000}e5",
      '20,000 unbalanced braces' => 'Nf3 {{} Nf6 {\\} Ng1 Ng8 ' * 10_000
    }.each do |kind, movetext|
      it "reads, replays, copies and writes #{kind}" do
        written = Thread.new do
          game = PGN.parse("#{movetext} *", validate: true).first
          copy = Marshal.load(Marshal.dump(game.dup))
          [copy.to_pgn, copy.to_pgn(format: :export)].map { |text| PGN.parse(text, validate: true).first.to_pgn }
        end.value
        expect(written.map { _1.scan(/[a-h]\d/).size }).to all(eq(movetext.scan(/[a-h]\d/).size))
      end
    end
  end
end
