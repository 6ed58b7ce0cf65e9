# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::Game, 'endings' do
  include Positions

  def game(moves = '', fen: PGN::FEN::INITIAL) = moves.split.reduce(described_class.from_position(at(fen)), :push)

  let(:there_and_back) { 'Nf3 Nf6 Ng1 Ng8 ' }

  it 'goes on until something ends it' do
    expect(game('e4')).to have_attributes(status: :ongoing, over?: false, winner: nil, claimable_draws: [],
                                          outcome: nil)
  end

  it 'is won by mate' do
    expect(game('f3 e5 g4 Qh4')).to have_attributes(status: :checkmate, over?: true, winner: :black,
                                                    outcome: :checkmate)
  end

  it 'is drawn by stalemate before insufficient material' do
    expect(game(fen: 'k7/8/1K6/4B3/8/8/8/8 b - -')).to have_attributes(status: :stalemate, over?: true, winner: nil)
    expect(game('Kxb2',
                fen: 'k7/8/8/8/8/8/1r6/K7 w - -')).to have_attributes(status: :insufficient_material, outcome: :draw)
  end

  it 'may be claimed at fifty moves, and ends at seventy-five unless by mate' do
    after = ->(move, plies) { game(move, fen: "7k/8/6K1/8/8/8/8/R7 w - - #{plies} 90") }
    expect([98, 99, 148].map do |plies|
             after.call('Ra2', plies).claimable_draws
           end).to eq([[], [:fifty_moves], [:fifty_moves]])
    expect(after.call('Ra2', 99)).to have_attributes(status: :ongoing, over?: false, outcome: :draw)
    expect(after.call('Ra2', 149)).to have_attributes(status: :seventyfive_moves, over?: true, claimable_draws: [])
    expect(after.call('Ra8', 149)).to have_attributes(status: :checkmate, winner: :white, claimable_draws: [])
  end

  it 'may be claimed when a position stands a third time, and ends at the fifth' do
    expect(game(there_and_back)).to have_attributes(threefold?: false, claimable_draws: [])
    expect(game(there_and_back * 2))
      .to have_attributes(threefold?: true, claimable_draws: [:threefold_repetition], status: :ongoing, outcome: :draw)
    expect([3, 4].map { |times| game(there_and_back * times).status }).to eq(%i[ongoing fivefold_repetition])
  end

  it 'loses the claim by playing on, though the repetition happened' do
    expect(game("#{there_and_back * 2} e4")).to have_attributes(claimable_draws: [], threefold?: true)
  end

  it 'counts en passant in a repetition only if it is legal, and castling rights always' do
    expect(game("e4 e5 #{there_and_back * 2}").threefold?).to be(true)
    expect(game("e4 a6 e5 d5 #{there_and_back * 2}").threefold?).to be(false)
    expect(game("e4 e5 #{'Ke2 Ke7 Ke1 Ke8 ' * 2}").threefold?).to be(false)
  end

  { checkmate: 'f3 e5 g4 Qh4#', ongoing: 'e4', threefold_repetition: '1. -- -- 2. -- --',
    fivefold_repetition: 'Nf3 Nf6 Ng1 Ng8 ' * 4, stalemate: '[FEN "k7/8/1K6/4B3/8/8/8/8 b - -"]',
    insufficient_material: '[FEN "k7/8/8/8/8/8/1r6/K7 w - -"] Kxb2',
    fifty_moves: '[FEN "7k/8/6K1/8/8/8/8/R7 w - - 148 90"] Ra2',
    seventyfive_moves: '[FEN "7k/8/6K1/8/8/8/8/R7 w - - 149 90"] Ra2' }.each do |ending, text|
    it "agrees with a search on #{ending}" do
      expected = %i[fifty_moves threefold_repetition].include?(ending) ? [:ongoing, ending] : [ending]
      names = %i[checkmate stalemate insufficient_material seventyfive_moves fivefold_repetition ongoing fifty_moves
                 threefold_repetition]
      expect(names.select { |ends| PGN.count(StringIO.new("#{text} *"), ends:) == 1 }).to eq(expected)
      expect(parse_one("#{text} *").then { [_1.status, *_1.claimable_draws] }).to eq(expected)
    end
  end

  it 'goes by the result of a game that was resigned or agreed' do
    games = %w[1-0 0-1 1/2-1/2 *].map { |result| described_class.new(%w[e4], nil, result) }
    expect(games.map do |each|
             [each.over?, each.winner]
           end).to eq([[true, :white], [true, :black], [true, nil], [false, nil]])
    expect(described_class.new([], { 'Result' => '0-1' }).winner).to eq(:black)
  end

  describe '#finish' do
    it 'sets the result and its tags together' do
      finished = described_class.new(%w[e4]).finish('1-0', termination: 'time forfeit')
      expect(finished.to_pgn).to eq(%([Result "1-0"]\n[Termination "time forfeit"]\n\n1. e4 1-0\n))
      expect(finished.finish('1-0').tags).to include('Termination')
      expect(finished.finish('*')).to have_attributes(tags: { 'Result' => '*' }, over?: false)
    end

    it 'refuses what is no result' do
      expect { game.finish('2-0') }.to raise_error(PGN::InvalidArgumentError, /"2-0" is not a result/)
    end
  end

  describe '.from_position' do
    it 'needs no tags for the standard start' do
      given = { 'White' => 'A', 'FEN' => Positions::KIWIPETE, fen: Positions::KIWIPETE }.freeze
      expect(described_class.from_position(PGN::Position.start, tags: given).tags).to eq('White' => 'A')
    end

    it 'records any other start' do
      expect(game(fen: Positions::KIWIPETE).tags).to eq('SetUp' => '1', 'FEN' => Positions::KIWIPETE)
    end

    it 'keeps Chess960 through PGN' do
      written = described_class.from_position(PGN::Position.chess960(3)).push('f1g1').to_pgn
      expect(PGN.parse(written).first).to have_attributes(uci_moves: %w[f1g1], tags: include('Variant' => 'Chess960'))
    end

    it 'refuses a position that cannot be played' do
      expect { described_class.from_position(diagram('8/8/8/8/8/8/8/8')) }.to raise_error(PGN::InvalidPositionError)
    end
  end
end
