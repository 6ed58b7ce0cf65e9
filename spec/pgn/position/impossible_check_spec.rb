# frozen_string_literal: true

RSpec.describe PGN::Position, '#impossible_check?' do
  include Positions

  {
    'two knights' => '4k3/8/3N1N2/8/8/8/8/4K3 b - -',
    'three pieces' => '4k3/8/3N4/7B/8/8/4R3/4K3 b - -',
    'both sides of one line' => 'R3k2R/8/8/8/8/8/8/4K3 b - -',
    'a pawn that has not moved' => '8/8/8/8/8/4k3/3P4/K7 b - -',
    'a rook that has nowhere to come from' => '8/8/8/8/3K4/8/P7/Rk6 b - -',
    'a piece that the double push did not uncover' => '4k3/8/8/8/P7/8/8/K3R3 b - a3',
    'a rook that may still castle' => '7k/8/8/8/8/8/8/4K2R b K -'
  }.each do |checkers, fen|
    it("holds for a check from #{checkers}") { expect(at(fen).impossible_check?).to be(true) }
  end

  {
    'en passant that opens two lines' => ['8/8/4k3/3pP3/8/1B6/8/K3R3 w - d6', 'exd6+'],
    'a promotion that opens a line' => ['8/R2P3k/8/8/8/8/8/K7 w - -', 'd8=N+'],
    'a capture that promotes with double check' => ['3rk3/4P3/8/8/8/8/8/K3R3 w - -', 'exd8=R+'],
    'castling' => ['8/8/8/8/8/8/5PPP/k3K2R w K -', 'O-O+'],
    'castling in Chess960' => ['8/8/8/8/8/8/5PPP/k3KR2 w F -', 'O-O+'],
    'a double push that opens a line' => ['8/8/8/8/8/8/R2P3k/K7 w - -', 'd4+']
  }.each do |name, (fen, move)|
    it "does not hold after #{name}" do
      expect(at(fen).move(move)).to have_attributes(in_check?: true, impossible_check?: false)
    end
  end

  it 'never holds in a game that was played' do
    random = Random.new(1)
    played = Array.new(20) { |game| described_class.chess960(game * 47) }.flat_map do |position|
      Array.new(150) { position = position.legal_moves.sample(random:)&.then { position.move(_1) } || position }
    end
    expect(played.count(&:in_check?)).to be > 50
    expect(played.select(&:impossible_check?)).to eq([])
  end
end
