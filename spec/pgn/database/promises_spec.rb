# frozen_string_literal: true

require 'zlib'

RSpec.describe PGN::Database, 'when things go wrong', :untyped do
  include Databases::Folder

  let(:random) { Random.new(1) }
  let(:path) { file('games.pgndb') }
  let(:collection) { RandomCollection.new(1) }
  let(:old) { file('old.pgn', collection.games(150)) }
  let(:new) { file('new.pgn', collection.games(50) * 20) }

  # They reach every part of the file.
  def questions
    [->(input) { filtered(input, threads: 1) }, ->(input) { PGN.explore(input, variant: :standard, moves: 'e4') },
     ->(input) { PGN.explore(input, variant: :standard, min_elo: 2000) },
     ->(input) { PGN.count(input, player: 'hubner', since: 2000) },
     ->(input) { PGN.count(input, where: 'position(Nf3 and pe5)') }]
  end

  def answers(input) = questions.map { |question| question.call(input) }

  def append(source = new) = described_class.open(path) { |database| database.import(source, threads: 1) }

  def in_child
    fork do
      yield
      exit!(0)
    ensure
      exit!(1)
    end
  end

  def seconds
    start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    yield
    Process.clock_gettime(Process::CLOCK_MONOTONIC) - start
  end

  before { described_class.create(path, old).close }

  it 'holds all or none of each of 200 imports that are killed at random moments' do
    before = File.binread(path)
    states = { 150 => answers(old), 1150 => answers([old, new]) }
    longest = 2 * seconds { Process.wait(in_child { append }) }
    sizes = Array.new(200) do |round|
      # What a killed import left behind stays for the next one.
      File.binwrite(path, before) unless PGN.count(path) == 150
      child = in_child { round % 4 == 3 ? described_class.create(path, [old, new]) : append }
      round == 100 ? Process.wait(child) : kill_after(child, random.rand * longest)
      PGN.check(path, on_warning: :skip).games.tap { |size| expect(answers(path)).to eq(states.fetch(size)) }
    end
    expect(sizes.uniq).to contain_exactly(150, 1150)
  end

  def kill_after(child, seconds)
    sleep seconds
    Process.kill(:KILL, child)
    Process.wait(child)
  end

  it 'is left as it was wherever the disk fills' do
    before = File.binread(path)
    append
    rooms = [*(before.size...File.size(path)).step(File.size(path) / 15), File.size(path) - 1]
    File.binwrite(path, before)
    rooms.product([-> { append }, -> { described_class.create(path, [old, new, new]) }]) do |room, import|
      expect(Process.wait2(in_child { run_out_of(room, &import) }).last).to be_success
      expect(File.binread(path)).to eq(before)
    end
    expect(Dir.children(folder)).to contain_exactly('games.pgndb', 'old.pgn', 'new.pgn')
  end

  # A limit on the size of files fails a write just as a full disk does, and needs no disk of its own.
  def run_out_of(room)
    trap('XFSZ', 'IGNORE')
    Process.setrlimit(:FSIZE, room)
    yield
    raise 'there was room'
  rescue Errno::EFBIG => e
    raise unless e.message.include?('games.pgndb')
  end

  it 'shows readers the state before an import or after it' do
    sizes = described_class.open(path) do |database|
      new
      child = in_child { 20.times { append } }
      seen = []
      seen << database.count << PGN.count(path, where: 'plies >= 0') until Process.wait(child, Process::WNOHANG)
      seen << database.size
    end
    expect(sizes.map { (_1 - 150) % 1000 }.uniq).to eq([0])
    expect(sizes).to eq(sizes.sort).and end_with(20_150)
  end

  it 'shows the old games in the middle of an import, and tells a second writer' do
    during = lambda do |_error|
      expect(answers(path)).to eq(answers(old))
      expect { append }.to raise_error(Errno::EBUSY, /another import/)
      expect { described_class.create(path, new) }.to raise_error(Errno::EBUSY)
    end
    source = file('bad.pgn', "#{File.binread(new) * 3}1. e5 *\n")
    expect(during).to receive(:call).and_call_original
    expect(described_class.open(path) { _1.import(source, on_error: during) }).to eq(3000)
  end

  def damaged(bytes)
    place = random.rand(random.rand(4).zero? ? 50 : bytes.size)
    bytes.byteslice(0, place) + damaged_from_start(bytes.byteslice(place..))
  end

  # Cut, with a bit flipped, with a byte lost or gained, or with a sector of zeros.
  def damaged_from_start(rest)
    case random.rand(4)
    when 0 then ''
    when 1 then rest.tap { _1.setbyte(0, _1.getbyte(0) ^ (1 << random.rand(8))) }
    when 2 then random.bytes([0, 2].sample(random:)) + rest.byteslice(1..)
    else rest.sub(/\A.{1,512}/mn) { "\0" * _1.size }
    end
  end

  def right_or_refused(question, input, expected)
    expect(question.call(input)).to eq(expected)
  rescue PGN::CorruptFileError => e
    expect(e.message).to start_with(path)
  end

  it 'never answers wrongly from 1,000 damaged or cut copies, even if it was open, and check finds each' do
    append(old)
    whole = File.binread(path)
    expected = answers([old, old])
    1000.times do |round|
      File.binwrite(path, whole)
      described_class.open(path) do |database|
        File.binwrite(path, copy = damaged(whole))
        questions.zip(expected) { |question, answer| right_or_refused(question, round.odd? ? database : path, answer) }
        expect { PGN.check(path) }.to raise_error(PGN::CorruptFileError) unless copy.start_with?(whole)
      end
    end
  end

  it 'adds nothing to a file that is cut short' do
    File.truncate(path, File.size(path) - 1)
    expect { PGN::CLI.run(['import', new, '-o', path, '--append'], stderr: StringIO.new) }
      .not_to(change { File.binread(path) })
  end

  it 'says that a later release wrote the file' do
    header = File.binread(path, 40).tap { _1[16, 4] = [2].pack('V') }
    File.binwrite(path, header + [Zlib.crc32(header)].pack('V'), 0)
    expect do
      PGN.count(path)
    end.to raise_error(PGN::CorruptFileError, /database was written by a later release.*version 2/)
  end
end
