# frozen_string_literal: true

RSpec.describe PGN::TimeControl do
  def control(text) = PGN::Game.new(tags: { 'TimeControl' => text }).time_control

  {
    '300' => [[nil, 300, 0]], '4500+60' => [[nil, 4500, 60]], '40/9000' => [[40, 9000, 0]], '-' => [],
    '40/7200:20/3600:900+30' => [[40, 7200, 0], [20, 3600, 0], [nil, 900, 30]], '0+1' => [[nil, 0, 1]],
    '40/5400+30:1800+30' => [[40, 5400, 30], [nil, 1800, 30]], '10+0.05' => [[nil, 10, 0.05]],
    '1/259200' => [[1, 259_200, 0]], '3 days per move' => [[1, 259_200, 0]], '1.5/move' => [[1, 1.5, 0]],
    ' 180 + 2 ' => [[nil, 180, 2]], '*180' => [[nil, 180, 0]]
  }.each do |text, periods|
    it "reads #{text.inspect}" do
      moves, seconds, increment = periods.first
      expect(control(text).periods.map { [_1.moves, _1.seconds, _1.increment] }).to eq(periods)
      expect(control(text)).to have_attributes(moves:, seconds:, increment:, to_s: text.strip,
                                               unlimited?: text == '-', sandclock?: text == '*180')
    end
  end

  it 'is nil when it is not known' do
    expect([control('?'), control(''), PGN::Game.new.time_control]).to all(be_nil)
  end

  ['G/90', '90 min', '90 30', '40/7200:', '0/60', '1:30:00 h', '-5', '5+0.05; 10+0.1', '1:30:00', '90:00+30', '40/2:00',
   '40/2:30', '1:30', '120:30', '90+0:30', '40/2:00:20/1:00'].each do |text|
    it "does not guess at #{text.inspect}" do
      expect(control(text)).to be_nil
      expect { described_class.parse(text) }.to raise_error(ArgumentError, /is not a time control/)
    end
  end

  {
    ultrabullet: %w[29 15+0.3], bullet: %w[30 0+1 139+1], blitz: %w[180 140+1 479], rapid: %w[480 900+10 1499],
    classical: %w[1500 900+15 40/7200:3600 2/86400], correspondence: ['-', '1/86400', '3 days per move', '0+86400']
  }.each do |speed, texts|
    it "calls #{texts.join(', ')} #{speed}" do
      expect(texts.map { control(_1).speed }).to all(eq(speed))
    end
  end

  it 'is a value' do
    expect(control('300')).to eq(control('300+0')).and have_attributes(inspect: '#<PGN::TimeControl 300>')
    expect(%w[300 300+0 300.0 *300].map { control(_1) }.tally.values).to eq([3, 1])
    expect(control('300')).not_to eq(control('*300'))
    expect(control('180+2').to_h).to include(seconds: 180, periods: [include(increment: 2)])
    expect((control('180+2') in { seconds: ..180, increment: 2 })).to be(true)
  end
end
