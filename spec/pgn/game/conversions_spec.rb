# frozen_string_literal: true

require 'json'

RSpec.describe PGN::Game, 'conversions' do
  let(:game) { parse_one('[White "Tal"] 1. f3 $2 ({ Or } 1. d4 d5) e5 2. g4 Qh4# { Mate. } 0-1') }

  it 'is its PGN as a String' do
    expect(game.to_s).to eq(game.to_pgn)
  end

  it 'is the form of to_h as JSON, however that is asked for' do
    form = JSON.parse(JSON.generate(game.to_h))
    nested = [JSON.generate([game]), JSON.pretty_generate([game]), [game].to_json].map { JSON.parse(_1).first }
    expect([game.as_json, game.as_json({}), JSON.parse(game.to_json), *nested]).to all(eq(form))
    expect(described_class.from_h(game.as_json).to_pgn).to eq(game.to_pgn)
    expect(JSON.generate(game.moves)).to eq('["f3","e5","g4","Qh4#"]')
  end

  it "takes ActiveSupport's only: and except:" do
    expect(game.as_json(only: :result)).to eq('result' => '0-1')
    expect(game.as_json(except: %w[moves variations]).keys).to eq(%w[tags result comment])
  end

  it 'matches patterns' do
    expect((game in { white: /Tal/, black: nil, status: :checkmate, winner: :black, moves: [*, 'Qh4#'] })).to be(true)
    expect((game in { result: '1-0' })).to be(false)
    game => { over:, **rest }
    expect([over, rest[:position]]).to eq([true, game.current_position])
  end

  it 'matches by its tags alone when a move is illegal' do
    broken = described_class.new(%w[e5], result: '1-0')
    expect([(broken in { result: '1-0' }), (broken in { status: _ })]).to eq([true, false])
  end
end
