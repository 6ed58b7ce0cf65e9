# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::EPD do
  include Positions

  let(:start) { 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -' }

  def epd(operations) = described_class.new("#{start} #{operations}")

  it 'keeps the operations as they were written' do
    line = epd('bm  e2e4 ;id "x"')
    line.operations
    expect(line).to have_attributes(active: 'w', castling: 'KQkq', en_passant: '-', board: PGN::Board.start,
                                    ops: 'bm  e2e4 ;id "x"', to_s: %(#{start} bm  e2e4 ;id "x"), inspect: line.to_s)
    expect(line.to_position.fen).to eq(PGN::FEN::INITIAL)
  end

  it 'does without later fields' do
    expect(described_class.new('k7/8/8/8/8/8/8/K7 b'))
      .to have_attributes(ops: nil, operations: {}, to_s: 'k7/8/8/8/8/8/8/K7 b - -')
  end

  {
    'bm e4 g1f3; am Nb1-a3;' => { 'bm' => %w[e4 Nf3], 'am' => %w[Na3] },
    'bm e4, d4!' => { 'bm' => %w[e4 d4] },
    'pv 1. f3 e7e5 2.g4 Qh4;' => { 'pv' => %w[f3 e5 g4 Qh4#] },
    'id "a; b"; c0 "say \"hi\" \\\\";' => { 'id' => 'a; b', 'c0' => 'say "hi" \\' },
    'c0 "C:\\"; c1 "12"; c2 "";' => { 'c0' => 'C:\\', 'c1' => '12', 'c2' => '' },
    'ce -35; acs 0.5; eco B20; c0 two words;' => { 'ce' => -35, 'acs' => 0.5, 'eco' => 'B20', 'c0' => 'two words' },
    'tcgs 1 "a"; draw_offer; bm;' => { 'tcgs' => [1, 'a'], 'draw_offer' => true, 'bm' => [] },
    'c0 "say "hi" now"; id "a";' => { 'c0' => 'say "hi" now', 'id' => 'a' },
    'id “a; b”; dm 1;' => { 'id' => 'a; b', 'dm' => 1 },
    ';D1 20 ;D2 400' => { 'D1' => 20, 'D2' => 400 }
  }.each do |text, operations|
    it "reads #{text}, and writes it back" do
      line = epd(text)
      expect(line.operations).to eq(operations)
      line['acd'] = 9
      expect(described_class.new(line.to_s).operations).to eq(operations.merge('acd' => 9))
    end
  end

  it 'takes its counters from hmvc and fmvn, or from a plain FEN' do
    expect(['hmvc 7; fmvn 30;', '7 30', '7 30 bm e4;'].map do |text|
             epd(text).to_position.fen
           end).to all(end_with(' 7 30'))
    expect(epd('7 30').tap { |line| line['dm'] = 2 }.ops).to eq('hmvc 7; fmvn 30; dm 2;')
  end

  it 'sets, replaces and removes operations' do
    line = epd('dm 1; ce 5;')
    line['bm'] = 'g1f3'
    line[:dm] = 2
    line['ce'] = nil
    line['bm'] << 'e4'
    line.operations['c0'] = %(a "b";\nc)
    expect(line.ops).to eq('dm 2; bm Nf3 e4; c0 "a \"b\";\nc";')
    line.ops = 'id "new";'
    expect(line.operations).to eq('id' => 'new')
  end

  it 'keeps the spelling of the operands that did not change' do
    line = epd('id 007; eco B20; acs 1.50; ts 1994.03.12 12:00:00; acd 01;')
    line['acd'] = 2
    expect(line.ops).to eq('id 007; eco B20; acs 1.50; ts 1994.03.12 12:00:00; acd 2;')
  end

  it 'refuses what it could not read back', :untyped do
    line = epd('dm 1;')
    { 'bm' => 'e5', 'a b' => 1, '' => 1, 'ce' => Float::NAN, 'c0' => {} }.each do |opcode, value|
      expect { line[opcode] = value }.to raise_error(PGN::Error)
    end
    expect(line.ops).to eq('dm 1;')
  end

  it 'is copied apart' do
    line = epd('bm e4;').tap(&:operations)
    [line.dup, Marshal.load(Marshal.dump(line)), yaml_copy(line)].each do |copy|
      copy['bm'] << 'd4'
      expect([copy.ops, line.ops]).to eq(['bm e4 d4;', 'bm e4;'])
    end
  end

  describe '.foreach' do
    let(:text) { %(# a suite\n\n#{start} id "é";\n  // a note\n#{start} 0 9\n) }

    it 'reads EPD and FEN lines, with any line ending and encoding' do
      texts = [text, "\uFEFF#{text.gsub("\n", "\r\n")}", text.tr("\n", "\r"), text.encode('Windows-1252').b,
               "\uFEFF#{text}".encode('UTF-16LE').b]
      texts.each do |bytes|
        expect(described_class.read(StringIO.new(bytes)).map(&:ops)).to eq(['id "é";', '0 9'])
      end
    end

    it 'reads a path, lazily without a block', :untyped do
      Dir.mktmpdir do |folder|
        File.write(path = File.join(folder, 'suite.epd'), "#{text}nonsense\n")
        expect(described_class.foreach(path).first['id']).to eq('é')
        expect { described_class.read(path) }.to raise_error(PGN::ParseError, /suite\.epd:6: invalid position/)
      end
    end

    it 'reads Chess960' do
      line = described_class.read(StringIO.new('k7/8/8/8/8/8/8/3K1R2 w K - bm d1f1;'), chess960: true).first
      expect(line['bm']).to eq(%w[O-O])
    end

    it 'refuses what is no path', :untyped do
      [nil, "a\0b"].each { |source| expect { described_class.read(source) }.to raise_error(PGN::Error, /path/) }
    end

    { 'bm e5;' => /illegal move e5/, 'id "open;' => /never closed/, 'id "open; c0 "x";' => /id is never closed/,
      'id “open;' => /never closed/, 'hmvc x;' => /hmvc/, 'fmvn;' => /fmvn/, '"id";' => /operation/ }
      .each do |operations, cause|
      it "gives the number of a line with #{operations}" do
        bad = "#{text}#{start} #{operations}\n#{start}\n"
        expect { described_class.read(StringIO.new(bad)) }
          .to raise_error(have_attributes(class: PGN::ParseError, line: 6, message: /\Aline 6: .*#{cause}/))
        errors = []
        sizes = [:skip, errors.method(:push)].map { |on_error| described_class.read(StringIO.new(bad), on_error:).size }
        expect([sizes, errors.map(&:line)]).to eq([[3, 3], [6]])
      end
    end

    it 'reads every line of the corpus, and writes the same operations', :corpus, :untyped do
      Dir[corpus('epd/*.epd')].each do |path|
        lines = described_class.read(path)
        expect(lines.map(&:to_s)).to eq(File.readlines(path).map(&:strip))
        lines.each { |line| line['acd'] = 1 }
        expect(lines.map { |line| described_class.new(line.to_s).operations }).to eq(lines.map(&:operations))
      end
    end

    it 'finds that each best move of the mates in one mates', :corpus, :untyped do
      mates = described_class.read(corpus('epd/mate-in-1.epd')).count do |line|
        line['bm'].all? { |move| line.to_position.move(move).checkmate? }
      end
      expect(mates).to eq(500)
    end
  end
end
