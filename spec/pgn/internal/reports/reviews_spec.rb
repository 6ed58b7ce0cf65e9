# frozen_string_literal: true

RSpec.describe 'Reviewing many games' do
  include ScriptedEngines

  # A fall from +0.15 to 0.00 has an accuracy of 94.98, and one from 0.00 to -3.00 has 32.40.
  let(:games) do
    moves = '1. a3 { [%eval 0.0] } f5 { [%eval 3.0] } *'
    tagged_game('a', moves, White: 'A', Black: 'B') + tagged_game('b', moves, White: 'C', Black: 'A') +
      tagged_game('bye', '1-0', White: 'B', Black: 'BYE')
  end

  it 'prints each side of each game, then each player, and what it left out' do
    expect(pgn2('review', stdin: games).to_a).to eq([0, <<~TEXT, ''])
      Game  Side   Player  Accuracy  Average loss  ?!  ?  ??  Worst move
      1     White  A          95.0%         15 cp   0  0   0  1. a3
            Black  B          32.4%        300 cp   0  0   1  1... f5
      2     White  C          95.0%         15 cp   0  0   0  1. a3
            Black  A          32.4%        300 cp   0  0   1  1... f5
      3     White  B              -             -   0  0   0  -
            Black  BYE            -             -   0  0   0  -

      Player  Games  Accuracy  Average loss  ?!  ?  ??  Worst move  In game
      A           2     63.7%        158 cp   0  0   1  1... f5     2
      B           1     32.4%        300 cp   0  0   1  1... f5     1
      C           1     95.0%         15 cp   0  0   0  1. a3       2

      Games without moves, which have no figures: 1
    TEXT
  end

  it 'gives the same data as JSON and in Ruby' do
    report = JSON.parse(pgn2('review', '--json', '--player', 'a', stdin: games).stdout, symbolize_names: true)
    expect(report[:games].last[:black]).to include(name: 'A', accuracy: 32.4, average_loss: 300, inaccuracies: 0,
                                                   mistakes: 0, blunders: 1, worst_ply: 2)
    expect(report[:players].first).to include(name: 'A', games: 2, accuracy: 63.69, average_loss: 157.5)
    report[:games].each { _1[:file] = nil }
    expect(PGN.review(StringIO.new(games), player: 'a')).to eq(report)
  end

  it 'asks the built-in engine, or an open one, about a game without evaluations' do
    mate = '1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0'
    expect(pgn2('review', '--depth', '3', stdin: mate).stdout).to match(/Black .* 1  3\.\.\. Nf6$/)
    report = PGN::Engine.open { |engine| PGN.review(StringIO.new(mate), engine:, depth: 3) }
    expect(report[:games].first[:black]).to include(worst_ply: 6)
  end

  it 'reports a game that the engine fails on, and goes on' do
    run = pgn2('review', '--engine', script(go: ruby('exit')).join(' '), stdin: "1. e4 *\n\n#{games}")
    expect(run).to have_attributes(status: 1, stderr: /game 1: not reviewed: /, stdout: /^2 +White +A +95.0%/)
    expect(survivors).to be_empty
  end

  it 'fits long names into 100 columns, and keeps them from steering the terminal' do
    text = pgn2('review', stdin: games.gsub('"A"', %("\e[2J#{'x' * 200}"))).stdout
    expect(text.lines(chomp: true).map(&:size).max).to eq(100)
    expect(text).not_to include("\e")
  end

  it 'agrees with a plain calculation on the evaluated games from Lichess', :corpus, :untyped do
    texts = File.read(corpus('games/lichess.pgn')).split(/^(?=\[Event )/).grep(/%eval/)
    games = JSON.parse(pgn2('review', '--json', stdin: texts.join).stdout, symbolize_names: true)[:games]
    expected = texts.flat_map { PlainReview.new(_1).sides }.map do |side|
      include(side.transform_values { _1.is_a?(Float) ? be_within(0.006).of(_1) : _1 })
    end
    expect(games.flat_map { _1.values_at(:white, :black) }).to match(expected).and have_attributes(size: 74)
  end
end
