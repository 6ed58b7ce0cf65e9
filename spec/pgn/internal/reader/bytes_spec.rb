# frozen_string_literal: true

require 'open3'
require 'zlib'

RSpec.describe 'reading bytes and containers' do
  let(:text) { roster_game('Café', '1. e4 {Black’s turn – at last} e5 1-0') + roster_game('Zürich') }
  let(:shapes) { PGN.parse(text).map { game_shape(_1) } }

  def read_shapes(bytes, **options) = PGN.read(StringIO.new(bytes.b), **options).map { game_shape(_1) }

  def packed(*command, from: text) = Open3.capture2(*command, stdin_data: from, binmode: true).first

  def zipped(files, *flags)
    Dir.mktmpdir do |folder|
      files.each { |name, content| File.binwrite(File.join(folder, name), content) }
      Open3.capture2('zip', '-q', *flags, '-', *files.keys, chdir: folder, binmode: true).first
    end
  end

  it 'reads UTF-8' do
    expect(events(PGN.parse(text.b))).to eq(%w[Café Zürich])
  end

  it 'decides between UTF-8 and Windows-1252 for each game' do
    expect(read_shapes(text.encode('Windows-1252').b + text.b)).to eq(shapes * 2)
  end

  it 'reads a game that is partly UTF-8 and partly Windows-1252' do
    expect(parse_one(%([A "\xC3\xA9"]\n[B "\xE9"]\n*)).tags).to eq('A' => 'é', 'B' => 'é')
  end

  %w[UTF-16LE UTF-16BE].product(["\uFEFF", '']) do |encoding, mark|
    it "reads #{encoding} #{mark.empty? ? 'without' : 'with'} a byte-order mark" do
      expect(read_shapes(((mark + text) * 2).encode(encoding))).to eq(shapes * 2)
    end
  end

  it 'refuses UTF-16 that was joined to another encoding, rather than skipping it' do
    _, errors = read_all(text.b + "\uFEFF#{text}".encode('UTF-16LE').b)
    expect(errors.first.message).to include('UTF-16')
  end

  %w[UTF-16LE UTF-16BE].product(["\uFEFF", '']) do |encoding, mark|
    it "reads UTF-8 #{mark.empty? ? 'without' : 'with'} a byte-order mark that was joined on to #{encoding}" do
      trickle = StringIO.new(bytes = text.strip.encode(encoding).b + (mark + text).b)
      trickle.define_singleton_method(:readpartial) { |_length| super(1) }
      expect([read_shapes(bytes), PGN.read(trickle).map { game_shape(_1) }]).to all(eq(shapes * 2))
    end
  end

  it 'reads a long Chinese comment in UTF-16' do
    comment = '国际象棋😀' * 30_000
    expect(parse_one("\uFEFF1. e4 {#{comment}} *".encode('UTF-16LE').b).moves.first.comment).to eq(comment)
  end

  it 'skips a byte-order mark anywhere, and trailing Ctrl-Z and NUL' do
    expect(read_shapes("\uFEFF#{text}\uFEFF#{text}\x1A\0\0")).to eq(shapes * 2)
  end

  { 'CRLF' => "\r\n", 'CR' => "\r" }.each do |name, line_end|
    it "reads and counts #{name} lines" do
      games = PGN.parse(text.gsub("\n", line_end))
      expect(games.map { game_shape(_1) }).to eq(shapes)
      expect(games.map { _1.location.line }).to eq([1, 11])
    end
  end

  { 'Windows-1251' => 'Таль', 'IBM437' => 'Réti', 'ISO-8859-2' => 'Kraków', 'Shift_JIS' => '表' }.each do |name, word|
    it "reads #{name} when told to, or when the string says so" do
      encoded = roster_game(word).encode(name)
      expect(events(PGN.parse(encoded.b, name) + PGN.parse(encoded.b, encoding: Encoding.find(name)))).to eq([word] * 2)
      expect(events(PGN.parse(encoded))).to eq([word])
    end
  end

  it 'gives valid UTF-8 even when told a wrong encoding' do
    expect(events(PGN.parse(roster_game("\xE9"), 'UTF-8'))).to eq(["\uFFFD"])
  end

  it 'names an encoding that it does not know' do
    expect { PGN.parse(text, 'runic') }.to raise_error(ArgumentError, /unknown encoding "runic"/)
  end

  it 'reads gzip with padding after a member' do
    expect(read_shapes("#{packed('gzip', '-c')}\0\0\x1A".b * 2)).to eq(shapes * 2)
  end

  %w[gzip zstd bzip2].each do |program|
    it "reads #{program} with several members" do
      expect(read_shapes(packed(program, '-c') * 2)).to eq(shapes * 2)
    end

    it "refuses a cut-off #{program} stream after its whole games" do
      games, errors = read_all(packed(program, '-c') + packed(program, '-c')[0...-12])
      expect(events(games).first(2)).to eq(%w[Café Zürich])
      expect(errors.map(&:message)).to match([/#{program} stream is cut off/])
    end
  end

  it 'refuses a game that a cut-off stream ends between two moves' do
    deflate = Zlib::Deflate.new(Zlib::DEFAULT_COMPRESSION, Zlib::MAX_WBITS + 16)
    games, errors = read_all(deflate.deflate(text + roster_game('Cut', '1. e4 e5'), Zlib::SYNC_FLUSH))
    expect([games.size, errors.map(&:game_number)]).to eq([2, [3]])
  end

  it 'reads zstd that starts with a skippable frame' do
    expect(read_shapes([0x184D2A50, 4, 0].pack('V3') + packed('zstd', '-c'))).to eq(shapes)
  end

  it 'reads the PGN files of a zip archive, and nothing else in it' do
    files = { 'a.PGN' => text.strip, 'notes.txt' => '1. e4 is popular', '._a.pgn' => "\0\5\26\7", 'b' => text }
    expect(read_shapes(zipped(files))).to eq(shapes * 2)
    expect(read_shapes(zipped(files, '-0'))).to eq(shapes * 2)
  end

  it 'refuses a zip archive that is cut off, altered or holds no PGN' do
    stored = zipped({ 'a.pgn' => text }, '-0')
    expect { read_shapes(stored[0, 300]) }.to raise_error(PGN::ParseError, /zip stream is cut off/)
    expect { read_shapes(stored.sub('e4', 'd4')) }.to raise_error(PGN::ParseError, /checksum/)
    expect { read_shapes(zipped({ 'a.cbh' => "\0\1" })) }.to raise_error(PGN::ParseError, /no PGN/)
  end

  it 'reads the same a byte at a time, compressed or not' do
    [text.b, text.encode('UTF-16LE').b, zipped({ 'a.pgn' => text }), *%w[gzip zstd bzip2].map { packed(_1, '-c') }]
      .each do |bytes|
      trickle = StringIO.new(bytes)
      trickle.define_singleton_method(:readpartial) { |_length| super(1) }
      expect(PGN.read(trickle).map { game_shape(_1) }).to eq(shapes)
    end
  end

  it 'yields a game from a pipe that is still open' do
    IO.pipe do |reader, writer|
      writer.write(text)
      expect(events(PGN.foreach(reader).first(1))).to eq(['Café'])
    end
  end
end
