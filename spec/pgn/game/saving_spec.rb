# frozen_string_literal: true

require 'json'
require 'yaml'

RSpec.describe PGN::Game, 'that is saved after each move' do
  let(:game) { described_class.new(%w[e4 e5]) }
  let(:native_line) { PGN.const_get(:Native)::Line }

  before { allow(native_line).to receive(:common_length).and_call_original }

  %i[to_pgn to_h to_json to_yaml to_html dup lines].to_h { [_1, _1.to_proc] }.merge(
    export: ->(game) { game.to_pgn(format: :export) }, Marshal: ->(game) { Marshal.dump(game) }
  ).each do |name, save|
    it "does not go through its moves again after #{name}" do
      save.call(game)
      expect(game.push('Nf3').root.last.position.fullmove).to eq(2)
      expect(native_line).not_to have_received(:common_length)
    end
  end

  it 'does once they are handed out' do
    game.moves
    game.push('Nf3')
    expect(native_line).to have_received(:common_length)
  end

  it 'shares no notation with what it was saved as' do
    notations = [game.to_h[:moves][0][:notation], game.dup.moves[0].notation, game.lines[0].moves[0].notation,
                 game.marshal_dump['lines'][0][0][0]]
    notations.each { _1.replace('d4') }
    expect(game.moves).to eq(%w[e4 e5])
  end
end
