# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::Position, 'endings' do
  include Positions

  it 'tells mate from stalemate' do
    expect(play('f3 e5 g4 Qh4')).to have_attributes(checkmate?: true, stalemate?: false, outcome: :checkmate)
    expect(at('7k/5Q2/8/8/8/8/8/K7 b - -')).to have_attributes(checkmate?: false, stalemate?: true, outcome: :stalemate)
    expect(play('e4 f5 Qh5')).to have_attributes(checkmate?: false, outcome: nil)
  end

  it 'draws after fifty moves, unless the last one mates' do
    position = at('7k/8/6K1/8/8/8/8/R7 w - - 99 80')
    expect([position, position.move('Ra2')].map(&:fifty_move?)).to eq([false, true])
    expect([position.move('Ra8'), diagram('8/8/8/8/8/8/8/8 w - - 100 80')].map(&:fifty_move?)).to eq([false, true])
    expect(%w[Ra2 Ra8].map { |move| position.move(move).outcome }).to eq(%i[draw checkmate])
  end

  {
    'bare kings' => ['k7/8/8/8/8/8/8/K7', true, true],
    'a knight' => ['k7/8/8/8/8/8/8/KN6', true, true],
    'two knights' => ['k7/8/8/8/8/8/8/KNN5', false, true],
    'bishops on one colour' => ['k4b2/8/8/8/8/8/8/K1B1B3', true, true],
    'bishops on both colours' => ['k1b5/8/8/8/8/8/8/K1B5', false, false],
    'a knight against a pawn' => ['k7/p7/8/8/8/8/8/KN6', false, false],
    'a knight against a queen' => ['k6q/8/8/8/8/8/8/KN6', true, false],
    'a bishop against a rook' => ['k6r/8/8/8/8/8/8/K1B5', true, false]
  }.each do |material, (board, white, black)|
    it "knows who cannot mate with #{material}" do
      position = at("#{board} w - -")
      expect([:white, 'b', nil].map do |color|
               position.insufficient_material?(color)
             end).to eq([white, black, white && black])
      expect(position.outcome).to eq((:draw if white && black))
    end
  end
end
