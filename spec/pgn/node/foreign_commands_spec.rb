# frozen_string_literal: true

RSpec.describe PGN::Node, "with other programs' comments" do
  def after(comment) = PGN.parse("1. e4 {#{comment}} *").first.root.next

  { '(Nf3) +0.13/12 3s' => [13, 3], '(1.e4 e7-e5) +0.13/12 3' => [13, 3], '+0.13/12 3' => [13, 3],
    '-0.13/12 0.5, draw' => [-13, 0.5], '[%emt .5]' => [nil, 0.5], '[%emt .]' => [nil, nil],
    '2.5/3 4' => [nil, nil], '+0.13/12 3 times' => [nil, nil], '(Tal) +0.13/12 3s' => [nil, nil],
    '(Nf3) 0.5s' => [nil, nil] }.each do |comment, readings|
    it("reads {#{comment}}") { expect(after(comment).then { [_1.eval&.cp, _1.elapsed] }).to eq(readings) }
  end

  it 'keeps the expected move when a reading is removed' do
    expect(after('(Nf3) +0.13/12 3').tap { _1.eval = nil }.comment).to eq('(Nf3) [%emt 0:00:03]')
    expect(after('(Nf3) +0.13/12 3').tap { _1.elapsed = nil }.comment).to eq('(Nf3) +0.13/12')
  end

  it 'reads the marks beside one of an unknown colour, which no edit loses' do
    node = after('[%cal Og8f6,Ge2e4] [%csl Rd5,Ld4]')
    expect([*node.arrows, *node.highlights].map(&:to_s)).to eq(%w[Ge2e4 Rd5])
    node.text = 'So.'
    node.arrows = ['Rd2d4']
    node.highlights = nil
    expect(node.comment).to eq('So. [%cal Rd2d4,Og8f6] [%csl Ld4]')
  end

  it 'keeps a mark of an unknown colour in a merge' do
    merged = PGN.merge(['[%cal Rd2d4]', '[%cal Og8f6,Ge2e4]'].map { after(_1).game })
    expect(merged.root.next.comment).to eq('[%cal Rd2d4,Og8f6,Ge2e4]')
  end
end
