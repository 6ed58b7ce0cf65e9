# frozen_string_literal: true

require 'pgn/cli/progress'

RSpec.describe PGN::CLI::Progress do
  def shown(terminal:, seconds:)
    io = StringIO.new
    io.define_singleton_method(:tty?) { terminal }
    allow(Process).to receive(:clock_gettime).and_return(0.0, seconds)
    described_class.new(io, total: 400_000_000).update(100_000_000)
    io.string
  end

  it 'shows the share, the rate and the time left' do
    expect(shown(terminal: true, seconds: 25.0)).to eq("\r[######------------------] 25%  4.0 MB/s  1:15 left\e[K")
  end

  it 'shows nothing for short work, or off a terminal' do
    expect([shown(terminal: true, seconds: 0.1), shown(terminal: false, seconds: 25.0)]).to eq(['', ''])
  end
end
