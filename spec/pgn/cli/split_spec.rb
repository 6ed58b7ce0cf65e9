# frozen_string_literal: true

RSpec.describe 'pgn2 split' do
  it 'writes each line of each game, with its tags' do
    run = pgn2('split', stdin: %([Event "A"]\n\n1. e4 e5 (1... c5 { x }) 1-0\n\n[Event "B"]\n\n1. d4 *\n))
    expect(run).to have_attributes(status: 0, stderr: '')
    expect(PGN.parse(run.stdout).map { |game| [game.tags['Event'], game.to_pgn.lines.last.chomp] })
      .to eq([['A', '1. e4 e5 1-0'], ['A', '1. e4 c5 { x } *'], ['B', '1. d4 *']])
  end

  it 'writes none of a game with an illegal variation' do
    expect(pgn2('split',
                stdin: '1. e4 (1. e5) *')).to have_attributes(status: 1, stdout: '', stderr: /illegal move 1\. e5/)
  end

  it 'is undone by merge' do
    tree = '1. e4 $1 { x } (1. d4 d5 (1... f5)) 1... e5 (1... c5) 2. Nf3 *'
    expect(pgn2('merge', stdin: pgn2('split', stdin: tree).stdout).stdout).to include(tree)
  end
end
