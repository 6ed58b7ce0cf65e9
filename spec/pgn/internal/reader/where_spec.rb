# frozen_string_literal: true

require 'date'

RSpec.describe 'choosing games with where:' do
  let(:text) do
    <<~PGN
      [Event "a"] [White "Réti"] [WhiteElo "2400"] [ECO "B90"] [Date "1997.??.??"] 1. e4 *
      [Event "b"] [White "Tal"] [WhiteElo "?"] [ECO "C42"] [Date "????.??.??"] 1. e5 *
      [Event "c"] [White "Tal"] [WhiteElo "999"] [Date "2001.02.03"] 1. d4 *
    PGN
  end

  {
    { 'White' => 'Tal' } => %w[b c], { White: 'Tal', 'ECO' => /\AC/ } => %w[b], { 'White' => /é/ } => %w[a],
    { 'WhiteElo' => 2400.. } => %w[a], { 'WhiteElo' => ...2400 } => %w[c], { 'WhiteElo' => 999 } => %w[c],
    { 'ECO' => 'B20'..'B99' } => %w[a], { 'ECO' => nil } => %w[c], { 'Event' => %w[a c] } => %w[a c],
    { 'Date' => Date.new(1990, 1, 1).. } => %w[a c], { 'White' => ->(name) { name.size == 3 } } => %w[b c],
    {} => %w[a b c]
  }.each_with_index do |(where, chosen), index|
    it "chooses #{chosen.join(', ')} by #{where.keys.join(' and ')} (#{index})" do
      expect(events(PGN.foreach(StringIO.new(text), where:))).to eq(chosen)
    end
  end

  it 'never replays a game that is not chosen, and numbers games by the file' do
    games = PGN.parse(text, where: { 'Event' => 'c' }, validate: true)
    expect(games.map { _1.location.game_number }).to eq([3])
  end

  it 'makes no Ruby object for a game that is not chosen', :untyped do
    many = text * 2000
    before = GC.stat(:total_allocated_objects)
    expect(PGN.parse(many, where: { 'White' => /Euwe/ })).to eq([])
    expect(GC.stat(:total_allocated_objects) - before).to be < 1000
  end
end
