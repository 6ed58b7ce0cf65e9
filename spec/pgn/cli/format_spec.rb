# frozen_string_literal: true

RSpec.describe 'pgn2 format' do
  around { |example| Dir.mktmpdir { |folder| Dir.chdir(folder) { example.run } } }

  let(:bad) { roster_game('bad', '1. e4 e4 1-0') }

  it 'gives each option to the keyword of its name' do
    File.write('names.tsv', "Morphy, Paul\tMorphy\n")
    words = %w[--set-tag A=1 --set-tag B=x,y=z --drop-tag ECO --keep-tags ECO,WhiteElo --add opening --add plycount
               --names names.tsv --fix-results --no-clocks --no-evals --plies 30 --notation lan --write-language de
               --width 40 --repair --mark here --where position(check) --until 1900]
    PGN.format(Games::SAMPLES, 'out.pgn',
               set_tag: { A: 1, B: 'x,y=z' }, drop_tag: 'ECO', keep_tags: 'ECO,WhiteElo', add: %i[opening plycount],
               names: 'names.tsv', fix_results: true, clocks: false, evals: false, plies: 30, notation: :lan,
               write_language: :de, width: 40, repair: true, mark: 'here', where: 'position(check)', until: 1900)
    expect(pgn2('format', Games::SAMPLES, *words).to_a).to eq([0, File.read('out.pgn', encoding: 'UTF-8'), ''])
    expect(File.read('out.pgn')).to include('[White "Morphy"]', '[B "x,y=z"]', 'Sg1-f3', 'here')
  end

  it 'reports and saves a game that it repairs' do
    expect(pgn2('format', '--repair', '--rejects', 'bad.pgn', stdin: bad).to_a)
      .to match([1, roster_game('bad', '1. e4 { e4 } 1-0'), /illegal move 1\.\.\. e4/])
    expect(File.read('bad.pgn')).to eq(bad)
  end

  it 'repairs a file in place, unless a game would be lost' do
    texts = [bad, %(#{bad}[FEN "x"] *\n)].map do |text|
      File.write('games.pgn', text)
      pgn2('format', 'games.pgn', '--repair', '-o', 'games.pgn')
      File.read('games.pgn')
    end
    expect(texts).to eq([roster_game('bad', '1. e4 { e4 } 1-0'), %(#{bad}[FEN "x"] *\n)])
  end

  it 'splits by a tag as it was edited, and appends' do
    2.times { pgn2(*%w[format --add eco --split-by ECO --append -o eco/{}.pgn], stdin: "1. e4 c5 *\n\n1. e4 e6 *") }
    expect(Dir['eco/*'].to_h { [_1, PGN.count(_1)] }).to eq('eco/B20.pgn' => 2, 'eco/C00.pgn' => 2)
  end

  [%w[--drop-tag eco], %w[--keep-tags Board]].each do |words|
    it "splits by a tag that #{words.first} leaves out" do
      games = %([ECO "B20"] [Board "1"] 1. e4 c5 {[ECO "x"]} *\n\n[eco "C00"] 1. e4 e6 *\n\n1. d4 *)
      pgn2(*%w[format --split-by ECO -o eco/{}.pgn], *words, stdin: games)
      expect(%w[B20 C00 _missing].map { File.read("eco/#{_1}.pgn") }.join)
        .to eq(pgn2('format', *words, stdin: games).stdout)
    end
  end

  it 'keeps the tag of a split if it is added again' do
    pgn2(*%w[format --drop-tag ECO --add eco --split-by ECO -o eco/{}.pgn], stdin: '[ECO "A00"] 1. e4 c5 *')
    expect(File.read('eco/B20.pgn')).to include('[ECO "B20"]')
  end

  it 'says when no row of a table of names matches' do
    File.write('names.csv', "Morphy, Paul\n")
    expect(pgn2('format', Games::SAMPLES, '--names', 'names.csv'))
      .to have_attributes(status: 0, stderr: /\Apgn2: no row of names.csv matches/)
  end

  [%w[--names missing.csv], %w[--names names --output names], %w[--mark here], %w[--plies 1 --plies 2], %w[--width -1]]
    .each do |words|
    it "refuses #{words.join(' ')}, and leaves its files alone" do
      %w[names out.pgn].each { File.write(_1, 'a,b') }
      expect(pgn2('format', '-o', 'out.pgn', *words, stdin: '1. e4 *')).to have_attributes(status: 2, stderr: /pgn2: /)
      expect(%w[names out.pgn].map { File.read(_1) }).to all(eq('a,b'))
    end
  end
end
