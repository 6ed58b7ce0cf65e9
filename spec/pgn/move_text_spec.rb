# frozen_string_literal: true

RSpec.describe PGN::MoveText do
  it 'goes by its notation' do
    move = described_class.new('e4', ['!'], 'good')
    expect([move == 'e4', move.eql?(described_class.new('e4')), move.hash == 'e4'.hash, move == 'd4'])
      .to eq([true, true, true, false])
  end

  it 'drops one pair of braces from its comment, and collapses whitespace' do
    expect(described_class.new('e4', nil, "{ a\n {b}  c }").comment).to eq('a {b} c')
    expect(described_class.new('e4')).to have_attributes(comment: nil, annotation: nil, variations: [])
  end

  it 'spells castling with letters' do
    expect(%w[0-0 0-0-0+ O-O e4].map { described_class.normalize_castling(_1) }).to eq(%w[O-O O-O-O+ O-O e4])
    expect(%w[o-o!? 0–0 OOO# 0000 0-1].map { described_class.normalize_castling(_1) })
      .to eq(%w[O-O!? O-O O-O-O# 0000 0-1])
  end
end
