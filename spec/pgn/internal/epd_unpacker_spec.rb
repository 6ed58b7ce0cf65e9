# frozen_string_literal: true

RSpec.describe 'reading packed EPD' do
  include Archives

  def line(id) = %(k7/8/8/8/8/8/8/3K1R2 w - - id "#{id}";)

  # The ids, and the errors and warnings with their lines, on which every kind of source must agree.
  def outcome(bytes)
    answers = each_source(bytes) do |source|
      problems = []
      ids = PGN::EPD.read(source, on_error: problems.method(:push), on_warning: problems.method(:push)).map { _1['id'] }
      [ids, problems.map { [_1.class, _1.line, _1.reason] }]
    end
    expect(answers.uniq.size).to eq(1)
    answers.first
  end

  %w[gzip bzip2 zstd].product(["\n", "\r\n", "\r"]) do |program, line_end|
    it "reads #{program} with lines that end in #{line_end.inspect}" do
      text = [line('é'), '', '# note', 'nonsense', line('b')].join(line_end)
      expect(outcome(packed(program, text))).to match([%w[é b], [[PGN::ParseError, 4, /invalid position/]]])
    end
  end

  it 'reads UTF-16 without a byte-order mark' do
    expect(outcome("#{line('é')}\n#{line('b')}\n".encode('UTF-16BE'))).to eq([%w[é b], []])
  end

  %i[zipped tarred].each do |archive|
    it "reads the members that are named or start as EPD when #{archive}, and warns of the others" do
      members = { 'a.epd' => "# Suite\n#{line('a')}", 'b.txt' => "\uFEFF#{line('é')}".encode('UTF-16LE'),
                  'games.pgn' => roster_game('A'), 'c.fen.gz' => packed('gzip', "\n#{line('c')}") }
      expect(outcome(send(archive, members))).to match([%w[a é c], [[PGN::ParseWarning, 6, /"games.pgn" is skipped/]]])
    end
  end

  it 'leaves out a deleted member' do
    expect(outcome(stored_zip({ 'a.epd' => line('a'), 'b.epd' => line('b') }, deleted: ['a.epd']))).to eq([%w[b], []])
  end

  it 'does not take the start of a line that is cut off for a whole one' do
    deflate = Zlib::Deflate.new(Zlib::DEFAULT_COMPRESSION, Zlib::MAX_WBITS + 16)
    expect(outcome(deflate.deflate("#{line('a')}\n#{line('b')} c0", Zlib::SYNC_FLUSH)))
      .to eq([%w[a], [[PGN::ParseError, 2, 'the gzip stream is cut off (truncated)']]])
  end

  it 'passes over any amount of padding, but refuses a line without end' do
    read = ->(byte) { PGN::EPD.read(StringIO.new(packed('zstd', "#{line('a')}\n#{byte * (20 << 20)}"))) }
    expect(read["\0"].size).to eq(1)
    expect { read['x'] }.to raise_error(PGN::ParseError, /line 2: a line is longer than/)
  end
end
