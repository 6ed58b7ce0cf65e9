# frozen_string_literal: true

require 'spec_helper'
require 'timeout'

RSpec.describe PGN::Position, '#perft' do
  include Positions

  let(:start) { described_class.start }

  it "counts as the Chess Programming Wiki's tables do, on any number of threads" do
    expect((0..4).map { |depth| start.perft(depth) }).to eq([1, 20, 400, 8902, 197_281])
    expect([1, 3, 2**80].map { |threads| at(Positions::KIWIPETE).perft(4, threads:) }).to all(eq(4_085_603))
  end

  it 'divides by first move' do
    expect(start.divide(3).first(3)).to eq([['a2a3', 380], ['a2a4', 420], ['b1a3', 400]])
    expect(start.divide(4, threads: 2).values.sum).to eq(197_281)
    expect([start.divide(1).values, start.divide(0)]).to eq([[1] * 20, {}])
  end

  it 'gives zero for a move that mates' do
    expect(play('f3 e5 g4').divide(2)).to include('d8h4' => 0)
    expect(play('f3 e5 g4 Qh4').perft(1000)).to eq(0)
  end

  it 'refuses a depth or a number of threads that is not whole', :untyped do
    [-1, 1.0, '2', nil, 1001, 2**70].each do |depth|
      expect do
        start.perft(depth)
      end.to raise_error(ArgumentError, /depth/)
    end
    expect { start.divide(2, threads: 0) }.to raise_error(ArgumentError, /threads/)
  end

  it 'lets other threads run, and stops when told, at any depth' do
    [[12, 1], [1000, 2]].each do |depth, threads|
      expect { Timeout.timeout(0.05) { start.perft(depth, threads:) } }.to raise_error(Timeout::Error)
    end
  end

  # The suites hold counts of billions; those up to `most` are checked.
  { 'random' => 20_000, 'chess960' => 400_000, 'tricky' => 20_000_000 }.each do |suite, most|
    it "matches #{suite}.perft", :corpus, :untyped do
      cases = File.read(corpus("perft/#{suite}.perft")).scan(/^id (.*)\nepd (.*)\n((?:perft.*\n?)+)/)
      expect(cases.size).to eq(File.foreach(corpus("perft/#{suite}.perft")).grep(/^epd/).size)
      wrong = cases.reject do |id, epd, lines|
        position = at(epd, chess960: id.match?(/xfen|asymmetrical/))
        counts = lines.scan(/\d+/).map(&:to_i).each_slice(2).select { |_, paths| paths <= most }
        counts.any? && counts.all? { |depth, paths| position.perft(depth) == paths }
      end
      expect(wrong).to eq([])
    end
  end
end
