# frozen_string_literal: true

require 'open3'

RSpec.describe 'a large book or table that is cut short while open' do
  around { |example| Dir.mktmpdir { |folder| Dir.chdir(folder) { example.run } } }

  let(:samples) { File.expand_path('../../../data/samples', __dir__) }
  let(:ending) { PGN::Position.from_fen('8/8/8/8/8/2k5/8/KR6 w - - 0 1') }

  # Only files over 2 MiB are mapped, so filler follows this one.
  def large_table(filler)
    table = File.binread(Dir["#{samples}/**/KRvK.rtbw"].first)
    File.binwrite('KRvK.rtbw', table + (filler * (3 << 20)))
    PGN::Syzygy.open('.').tap { expect(_1.wdl(ending)).to eq(2) }
  end

  def large_book
    records = (1..200_000).map { [_1, 1, 1, 0] } << [0x463B96181691FC9C, 0x031C, 1, 0] # 1. e4
    File.binwrite('book.bin', records.flatten.pack('Q>nnN' * records.size))
    PGN::Polyglot::Book.open('book.bin').tap { expect(_1.best(PGN::Position.start).san).to eq('e4') }
  end

  { 'to nothing' => ->(_) { 0 }, 'within its first page' => ->(_) { 100 }, 'by half' => ->(size) { size / 2 },
    'within its last page' => ->(size) { size - 8 } }.each do |place, length|
    it "raises for a table that is cut #{place}" do
      tables = large_table('x')
      File.truncate('KRvK.rtbw', length[File.size('KRvK.rtbw')])
      2.times { expect { tables.wdl(ending) }.to raise_error(PGN::CorruptFileError, /KRvK.rtbw: .*cut short/) }
    end

    it "raises for a book that is cut #{place}" do
      book = large_book
      File.truncate('book.bin', length[File.size('book.bin')])
      expect { book.entries(PGN::Position.start) }.to raise_error(PGN::CorruptFileError, /book.bin: .*cut short/)
    end
  end

  it 'raises for a table that ends in zeros, and reads it once it is whole and opened again' do
    tables = large_table("\0")
    File.truncate('KRvK.rtbw', 0)
    expect { tables.wdl(ending) }.to raise_error(PGN::CorruptFileError)
    tables.close
    expect(large_table("\0").wdl(ending)).to eq(2)
  end

  it 'leaves any other SIGBUS to Ruby' do
    large_book
    script = "PGN::Polyglot::Book.open('book.bin'); Process.kill('BUS', $$); sleep 5"
    output, = Open3.capture2e(RbConfig.ruby, "-I#{samples}/../../lib", '-rpgn', '-e', script, rlimit_core: 0)
    expect(output.b).to include('[BUG] Bus Error')
  end
end
