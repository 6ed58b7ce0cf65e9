# frozen_string_literal: true

require 'json'

RSpec.describe 'pgn2 probe' do
  def probe(*words) = pgn2('probe', '--tables', File.join(CommandLine::ROOT, 'data/samples/syzygy'), *words)

  it "gives the result, every move's and the line" do
    expect(probe('--line', '7k/8/8/6K1/8/8/8/R7 w - - 0 1').stdout).to start_with("White wins (WDL 2, DTZ 3)\n")
    expect(probe('--line', '7k/5K2/8/8/8/8/8/R7 b - - 0 9')).to have_attributes(status: 0, stdout: <<~TEXT)
      White wins (WDL -2, DTZ -2)

      Move     UCI    Result         DTZ
      Kh7      h8h7   loss            -2

      9... Kh7 10. Rh1#
    TEXT
  end

  {
    'R6k/8/6K1/8/8/8/8/8 b - - 0 1' => 'White wins by checkmate', '7k/6R1/7K/8/8/8/8/8 b - -' => 'Draw by stalemate',
    '7k/6R1/8/8/8/8/8/K7 b - -' => 'Draw',
    'k7/1r6/2K5/8/8/8/8/8 b - - 90 99' => 'Draw by the fifty-move rule, without which Black would win'
  }.each do |fen, verdict|
    it "says '#{verdict}', of a FEN that is not quoted" do
      expect(probe(*fen.split).stdout).to start_with("#{verdict} (")
    end
  end

  it 'writes JSON' do
    expect(JSON.parse(probe('--json', '7k/5K2/8/8/8/8/8/R7 b - - 0 9').stdout))
      .to include('wdl' => -2, 'dtz' => -2, 'moves' => [{ 'uci' => 'h8h7', 'san' => 'Kh7', 'wdl' => -2, 'dtz' => -2 }])
  end

  it 'exits with 1 when no table holds the position' do
    expect(probe('4k3/8/8/8/8/8/8/q3K3 w - -')).to have_attributes(status: 1, stdout: '', stderr: /KQvK\.rtbw/)
  end

  it 'exits with 2 for a wrong call' do
    expect(probe).to have_attributes(status: 2, stderr: /FEN/)
    expect(probe('8/8/8 w')).to have_attributes(status: 2, stderr: /invalid position/)
    expect(probe('--tables', 'no/such', '7k/8/8/8/8/8/8/K7 w - -')).to have_attributes(status: 2, stderr: %r{no/such})
  end
end
