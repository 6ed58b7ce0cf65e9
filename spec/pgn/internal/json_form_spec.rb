# frozen_string_literal: true

require 'json'
require 'open3'

RSpec.describe 'JSON and patterns' do
  include Positions

  let(:start) { PGN::Position.start }
  let(:score) { PGN::Score.new(cp: 35, player: :black, depth: 9) }
  let(:forms) do
    { start => PGN::FEN::INITIAL,
      score => { 'cp' => 35, 'mate' => nil, 'player' => 'black', 'depth' => 9 },
      PGN::TimeControl.parse('180+2') => '180+2',
      PGN::TimeControl.parse('*9').periods[0] => { 'moves' => nil, 'seconds' => 9, 'increment' => 0,
                                                   'sandclock' => true },
      PGN::Game.new.root => { 'ply' => 0, 'notation' => nil, 'san' => nil, 'uci' => nil, 'fen' => PGN::FEN::INITIAL,
                              'comment' => nil, 'nags' => [] },
      PGN::Move.new('Nf3', :white) => 'Nf3',
      PGN::MoveText.new('e4', nil, 'best') => 'e4',
      start.describe('e4') => { 'from' => 'e2', 'to' => 'e4', 'piece' => 'P', 'captured' => nil,
                                'captured_square' => nil, 'promotion' => nil, 'castle' => nil, 'san' => 'e4',
                                'uci' => 'e2e4' } }
  end

  it 'is the same alone, nested and with options' do
    forms.each do |object, form|
      expect([object.as_json, object.as_json({}), JSON.parse(object.to_json), JSON.parse(object.to_json({}))])
        .to all(eq(form))
      expect(JSON.pretty_generate({ nested: [object] })).to eq(JSON.pretty_generate({ nested: [form] }))
    end
  end

  it 'loads json only when it is asked for' do
    script = 'print defined?(JSON).inspect, PGN::Score.new(mate: 2).to_json'
    output, = Open3.capture2(RbConfig.ruby, '-Ilib', '-rpgn', '-e', script)
    expect(output).to eq('nil{"cp":null,"mate":2,"player":"white","depth":null}')
  end

  it 'keeps the castling rights of Chess960' do
    expect(at(PGN::Position.chess960(3).as_json).uci('O-O')).to eq('f1g1')
  end

  it 'says who is mated' do
    mated = PGN::Score.new(mate: 0, player: :black)
    expect(PGN::Score.new(**JSON.parse(mated.white.to_json, symbolize_names: true))).to eq(mated)
  end

  it 'matches a position' do
    expect((play('f3 e5 g4 Qh4') in { player: :white, checkmate: true, castling: ['K', *], fullmove: 3 })).to be(true)
    expect([(start in { in_check: true }), (start in { unknown: _ })]).to eq([false, false])
    empty = diagram('8/8/8/8/8/8/8/8 w - -')
    expect([(empty in { material: 0, **_rest }), (empty in { checkmate: false })]).to eq([true, false])
  end

  it 'matches a score' do
    expect([(score in { cp: 1.., player: :black, depth: 9 }), (score in { mate: Integer })]).to eq([true, false])
  end

  it 'gives what is known of a node' do
    nodes = PGN::Game.new([PGN::MoveText.new('g1f3', ['!'], 'Good.'), 'Ke2']).root.main_line.map(&:as_json)
    expect(nodes.map(&:values))
      .to eq([[1, 'g1f3', 'Nf3', 'g1f3', 'rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1', 'Good.', [1]],
              [2, 'Ke2', nil, nil, nil, nil, []]])
  end
end
