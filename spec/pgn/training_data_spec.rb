# frozen_string_literal: true

RSpec.describe PGN, '.training_data' do
  include CommandLine
  include Corpus

  around { |example| Dir.mktmpdir { |folder| Dir.chdir(folder) { example.run } } }

  let(:classics) { File.join(CommandLine::ROOT, 'data/samples/classics.pgn') }
  let(:all) { described_class.training_data(classics) }

  def square(bit) = "#{'abcdefgh'[bit % 8]}#{(bit / 8) + 1}"

  def squares(bits) = (0..63).select { bits[_1] == 1 }.map { square(_1) }

  def board(bitboards)
    letters = (0..63).map { |bit| bitboards.index { _1[bit] == 1 }&.then { 'PNBRQKpnbrqk'[_1] } || '.' }
    letters.each_slice(8).map(&:join).reverse.join('/').gsub(/\.+/, &:size)
  end

  # By the table in the manual.
  def decode(bytes)
    (0...bytes.bytesize).step(120).map do |offset|
      *pieces, rooks, ply, halfmove, fullmove, white = bytes.unpack('Q<13L<S<2C', offset:)
      target, chess960, piece, from, to, promotion, result = bytes.unpack('cC5c', offset: offset + 113)
      { board: board(pieces), rooks: squares(rooks), ply:, counters: [halfmove, fullmove], turn: 'bw'[white],
        en_passant: (square(target) unless target == -1), chess960:, piece: '-PNBRQK'[piece],
        move: "#{square(from)}#{square(to)}#{' pnbrq'[promotion]}".strip, result: }
    end
  end

  def records(text, **options) = decode(described_class.training_data(StringIO.new(text), **options))

  def column(name, text, **options) = records(text, **options).map { _1.fetch(name) }

  it 'packs the position before each move, the move and the result' do
    rest = { rooks: %w[a1 h1 a8 h8], en_passant: nil, chess960: 0, result: -1 }
    expect(records('1. Nf3 d5 0-1')).to eq(
      [{ board: 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR', ply: 1, counters: [0, 1], turn: 'w', piece: 'N',
         move: 'g1f3', **rest },
       { board: 'rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R', ply: 2, counters: [1, 1], turn: 'b', piece: 'P',
         move: 'd7d5', **rest }]
    )
  end

  it 'tells an unfinished game from a draw' do
    expect(column(:result, "1. e4 1-0\n\n1. e4 1/2-1/2\n\n1. e4 0-1\n\n1. e4 *")).to eq([1, 0, -1, -128])
  end

  it "castles by the king's two steps, and loses the rights" do
    expect(records('[FEN "r3k2r/8/8/8/8/8/8/R3K2R w KQq - 0 1"] 1. O-O-O Ke7 *').map { _1.values_at(:move, :rooks) })
      .to eq([['e1c1', %w[a1 h1 a8]], ['e8e7', %w[a8]]])
  end

  it "names the rook that may castle in Chess960, and castles onto that rook's square" do
    expect(records('[Variant "Chess960"] [FEN "3k4/8/8/8/8/8/8/1K2R2R w E - 0 1"] 1. O-O *'))
      .to match([include(rooks: %w[e1], move: 'b1e1', piece: 'K', chess960: 1)])
  end

  it 'gives an en passant square only where the capture is legal' do
    expect(column(:en_passant, '1. e4 a6 2. e5 d5 3. exd6 *')).to eq([nil, nil, nil, nil, 'd6'])
    expect(column(:en_passant, '[FEN "4k3/2p5/8/KP5r/8/8/8/8 b - - 0 1"] 1... c5 2. b6 *')).to eq([nil, nil])
  end

  it 'packs each promotion' do
    games = %w[N B R Q].map { %([FEN "8/P7/7k/8/8/8/8/K7 w - - 0 1"]\n\n1. a8=#{_1} *\n\n) }
    expect(column(:move, games.join)).to eq(%w[a7a8n a7a8b a7a8r a7a8q])
  end

  it 'packs a null move as zeros' do
    expect(records('1. e4 -- 2. d4 *').map { _1.values_at(:turn, :piece, :move) })
      .to eq([%w[w P e2e4], %w[b - a1a1], %w[w P d2d4]])
  end

  it 'stops the counters at their largest value' do
    expect(records('[FEN "k7/8/8/8/8/8/8/K7 w - - 70000 65536"] Kb1 *'))
      .to match([include(counters: [65_535, 65_535], ply: 1)])
  end

  it 'has no record for a diagram, a game without moves or a variation' do
    text = %([FEN "8/8/8/3N4/8/8/8/8 w - - 0 1"]\n\n*\n\n[Event "?"]\n\n1-0\n\n[Event "?"]\n\n1. e4 (1. d4 d5) e5 *)
    expect(column(:move, text)).to eq(%w[e2e4 e7e5])
  end

  it 'leaves out the whole of a bad game' do
    text = "1. a3 *\n\n1. e4 e5 2. Ke3 *\n\n1. d4 (1. d5) d5 *\n\n1. h3 *"
    expect { records(text) }.to raise_error(PGN::ParseError, /Ke3/)
    expect(column(:move, text, on_error: :skip)).to eq(%w[a2a3 h2h3])
  end

  it 'gives the warnings that check does' do
    text = '1. f3 e5 2. g4 Qh4# 1-0'
    warnings = []
    records(text, on_warning: warnings.method(:push))
    expect(warnings.map(&:message)).to eq(described_class.check(StringIO.new(text)).warnings.map(&:message))
    expect(warnings).not_to be_empty
  end

  it 'takes criteria about tags and about moves' do
    text = "1. e4 1-0\n\n1. d4 d5 0-1\n\n1. e4 1-0\n\n1. c4 *"
    expect(column(:move, text, result: '0-1')).to eq(%w[d2d4 d7d5])
    expect(column(:move, text, max_plies: 1, limit: 2)).to eq(%w[e2e4 e2e4])
    expect(column(:move, text, unique: true)).to eq(%w[e2e4 d2d4 d7d5 c2c4])
    expect(described_class.training_data(classics, white: 'nobody')).to eq('')
  end

  it 'gives the same bytes for any threads and shards, and from the plain code' do
    File.write('many.pgn', "#{File.read(classics)}\n" * 40)
    expect(described_class.training_data('many.pgn', threads: 3)).to eq(all * 40)
    expect((1..3).map { described_class.training_data('many.pgn', shard: [_1, 3]) }.join).to eq(all * 40)
    command = [*CommandLine::PGN2, 'export', classics, '--to', 'training']
    expect(IO.popen({ 'PGN2_PLAIN' => '1' }, command, 'rb', &:read)).to eq(all)
  end

  it 'streams to a path, or to an IO of any encoding' do
    expect(described_class.training_data(classics, 'a.bin')).to eq(5)
    File.open('b.bin', 'w:ISO-8859-1') { described_class.training_data(classics, _1) }
    described_class.export(classics, text = StringIO.new, to: :training)
    expect(pgn2('export', classics, *%w[--to training -o c.bin]).status).to eq(0)
    expect([*%w[a b c].map { File.binread("#{_1}.bin") }, text.string.b]).to eq([all] * 4)
    expect(all.encoding).to eq(Encoding::BINARY)
  end

  it 'refuses a name that promises another format, tag columns and a terminal' do
    expect { described_class.training_data(classics, 'a.npy') }.to raise_error(PGN::InvalidArgumentError, /\.bin/)
    expect(pgn2(*%w[export --to training --tags White])).to have_attributes(status: 2, stderr: /no tags/)
    terminal = StringIO.new.tap { _1.define_singleton_method(:tty?) { true } }
    expect(PGN::CLI.run(['export', classics, '--to', 'training'], stdout: terminal, stderr: StringIO.new)).to eq(2)
    expect(terminal.string).to be_empty
  end

  it "agrees with pgn-extract's positions and moves", :corpus, :untyped do
    described_class.filter(corpus('games/lichess.pgn'), 'some.pgn', limit: 25)
    extract = ->(*flags) { IO.popen(['pgn-extract', '-s', '--quiet', *flags, 'some.pgn'], &:read) }
    positions = extract['-Wepd', '--nofauxep'].split(/\n\n+/).flat_map { _1.lines[...-1] }.map { _1.split.first(4) }
    moves = extract['-Wuci', '--notags', '--noresults'].downcase.split
    rights = { 'h1' => 'K', 'a1' => 'Q', 'h8' => 'k', 'a8' => 'q' }
    ours = decode(described_class.training_data('some.pgn')).map do |record|
      castling = rights.slice(*record[:rooks]).values.sort.join.sub(/\A\z/, '-')
      [[record[:board], record[:turn], castling, record[:en_passant] || '-'], record[:move]]
    end
    expect(ours).to eq(positions.zip(moves)).and have_attributes(size: be > 1000)
  end
end
