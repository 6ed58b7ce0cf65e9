# frozen_string_literal: true

RSpec.describe PGN::EPD, 'operations with slips' do
  def line(operations) = "6k1/1P3ppp/8/3pP3/8/8/2P5/R3K3 w - d6 #{operations}"

  def read(operations) = described_class.read(StringIO.new(line(operations))).first

  {
    'bm Ra8 + ;' => { 'bm' => %w[Ra8#] },
    'bm Ra8 # !! , Ra7 ?' => { 'bm' => %w[Ra8# Ra7] },
    'bm exd6 e.p. b8 = Q + b8 =R;' => { 'bm' => %w[exd6 b8=Q# b8=R#] },
    'pv Ra7 ! h6 Ra8 + Kh7' => { 'pv' => %w[Ra7 h6 Ra8+ Kh7] },
    '-bm Ra8;' => { 'bm' => %w[Ra8#] },
    '– bm Ra8; —dm 1' => { 'bm' => %w[Ra8#], 'dm' => 1 },
    'bm Ra8# dm 1' => { 'bm' => %w[Ra8#], 'dm' => 1 },
    'bm Ra8 + am Ra7 id "a" ce 5 c0 "b"' => { 'bm' => %w[Ra8#], 'am' => %w[Ra7], 'id' => 'a', 'ce' => 5, 'c0' => 'b' },
    'bm c3 c4 c4 "text"' => { 'bm' => %w[c3 c4], 'c4' => 'text' },
    'bm Ra7 points 10' => { 'bm' => %w[Ra7], 'points' => 10 },
    'dm 1 bm Ra8#' => { 'dm' => 1, 'bm' => %w[Ra8#] },
    'resign eco B20 acd 3 D1 20 D2 400' => { 'resign' => true, 'eco' => 'B20', 'acd' => 3, 'D1' => 20, 'D2' => 400 },
    'id WAC.1 c0 "x"' => { 'id' => 'WAC.1', 'c0' => 'x' },
    'c0 at 10 am the bm was lost;' => { 'c0' => 'at 10 am the bm was lost' },
    '- bm Ra8#;' => { 'bm' => %w[Ra8#] },
    '- -; dm 1; - id "-"; c0 -; ce -3' => { 'dm' => 1, 'id' => '-', 'c0' => '-', 'ce' => -3 },
    '0 1 - dm 1' => { 'dm' => 1 },
    '-' => {}
  }.each do |text, operations|
    it "reads #{text}, and writes it back" do
      epd = read(text)
      expect([epd.operations, epd.to_s]).to eq([operations, line(text)])
      epd['noop'] = true
      expect(described_class.new(epd.to_s).operations).to eq(operations.merge('noop' => true))
    end
  end

  it 'finds the counters after a stray dash' do
    expect(read('- 0 30 dm 1').to_position.fullmove).to eq(30)
  end

  ['bm +;', 'bm Ra7 Rz9;', 'bm Ra7 foo;', 'pv Ra7 h9 2 Ra8', 'bm Ra7 - Ra8', '- 30'].each do |text|
    it("still refuses #{text}") { expect { read(text) }.to raise_error(PGN::ParseError) }
  end

  ['C:\temp\new', 'see d:\tests', 'C:\Users\tom\new', 'C:\temp\\', '\\\\nas\tests\new', '..\tests', '%TEMP%\run',
   'suites\tactics\new', '\temp\new', 'my games\results', 'games\new.pgn', 'a\b\n', 'C:\New\\\\tests'].each do |text|
    it "keeps the backslashes of #{text}" do
      epd = read(%(c0 "#{text}"; id "x";))
      epd['dm'] = 1
      expect([epd['c0'], described_class.new(epd.to_s)['c0']]).to all(eq(text))
    end
  end

  { 'one\ntwo\tthree\r\n' => "one\ntwo\tthree\r\n", 'C:\\\\temp\\\\new.pgn' => 'C:\temp\new.pgn',
    'one\ntwo\nnew\ttemp' => "one\ntwo\nnew\ttemp", 'd:\t12 x:\r\n' => "d:\t12 x:\r\n",
    'Plan B:\nrun. Plan C:\nHide.\ne.g. so' => "Plan B:\nrun. Plan C:\nHide.\ne.g. so" }.each do |written, text|
    it "reads and writes the escapes of #{written}" do
      expect([read(%(c0 "#{written}";))['c0'], read('').tap { |epd| epd['c0'] = text }.ops])
        .to eq([text, %(c0 "#{written}";)])
    end
  end

  it 'parts an empty fourth field from the opcode that touches it' do
    expect(described_class.new('6k1/5ppp/8/8/8/8/8/R3K3 w - -bm Ra8;').to_s).to end_with(' w - - bm Ra8;')
  end

  it 'reads back any text that it writes', :untyped do
    scraps = ['C:', '\\', '\\', "\n", "\t", "\r", 'n', 't', 'emp', '.pgn', '..', ' ', '"', ';', 'u{a}', ' dm 1', '%A%']
    random = Random.new(15)
    texts = Array.new(3000) { Array.new(random.rand(7)) { scraps.sample(random:) }.join }
    written = texts.map { |text| read('').tap { |epd| epd.operations.merge!('c0' => text, 'id' => text) }.to_s }
    expect(described_class.read(StringIO.new(written.join("\n"))).map { |epd| epd.operations.values })
      .to eq(texts.zip(texts))
  end
end
