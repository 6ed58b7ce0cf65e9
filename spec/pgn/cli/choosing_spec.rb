# frozen_string_literal: true

RSpec.describe 'choosing games on the command line' do
  include Databases::Folder

  let(:paths) do
    [%w[a3 b3 c3 b3], %w[e3 a3 g3]].each_with_index.map do |moves, at|
      file("#{at}.pgn", moves.map { |move| tagged_game(move, "1. #{move} 1-0") }.join)
    end
  end

  # `split` takes one game at a time, and `filter` works on every core.
  def chosen_by_both(*options)
    outputs = %w[split filter].map { |command| events(PGN.parse(pgn2(command, *paths, *options).stdout)) }
    expect(outputs.first).to eq(outputs.last)
    outputs.first
  end

  it 'numbers, compares, draws and counts the games of several inputs as one' do
    expect(chosen_by_both('--games', '3-5,7')).to eq(%w[c3 b3 e3 g3])
    expect(chosen_by_both('--games', '2-6', '--invert')).to eq(%w[a3 g3])
    expect(chosen_by_both('--unique')).to eq(%w[a3 b3 c3 e3 g3])
    expect(chosen_by_both('--limit', '5')).to eq(%w[a3 b3 c3 b3 e3])
    expect(chosen_by_both('--sample', '5', '--seed', '2').size).to eq(5)
  end

  it 'draws the same games from standard input' do
    stdin = paths.map { File.read(_1) }.join
    expect(pgn2('filter', '--sample', '3', stdin:).stdout).to eq(pgn2('filter', '--sample', '3', *paths).stdout)
  end

  it 'names the file that each game of a sample came from' do
    rows = pgn2('export', '--no-header', '--sample', '7', *paths).stdout.lines
    expect(rows.map { _1[/\d(?=\.pgn:)/] }.join).to eq('0000111')
  end

  it 'counts and saves the duplicates' do
    %w[split filter].product([[], %w[--sample 1]]) do |command, sample|
      run = pgn2(command, *paths, '--unique', '--rejects', file('rejects'), *sample)
      expect([run.stderr, events(PGN.read(file('rejects')))]).to eq(["pgn2: dropped 2 duplicates.\n", %w[b3 a3]])
    end
  end

  it 'chooses for check, merge, view and book build' do
    expect(pgn2('check', *paths, '--event', 'a').stdout).to eq("2 games, 0 bad\n")
    expect(pgn2('merge', *paths, '--games', '3,7').stdout).to include('1. c3 (1. g3)')
    expect(pgn2('view', *paths, '--moves', 'g3')).to eq(pgn2('view', stdin: tagged_game('g3', '1. g3 1-0')))
    expect(pgn2('book', 'build', *paths, '--moves', 'b3', '--min-games', '1').stderr).to eq("1 move from 2 games\n")
  end

  it 'gives every command that reads games every criterion' do
    helps = [*PGN::CLI::COMMANDS.keys.map { [_1] }, %w[book build]].map { pgn2(*_1, '--help').stdout }
    flags = PGN::Query::CRITERIA.map { "--#{_1.to_s.tr('_', '-')} " }
    expect(helps.grep(/--max-game-bytes/)).to all(include(*flags)).and all(satisfy { _1.lines.size <= 90 })
  end

  it 'does not empty an input for want of a match' do
    expect([pgn2('split', paths[0], '--event', 'z', '-o', paths[0]).status, PGN.count(paths[0])]).to eq([2, 4])
  end

  it 'takes queries as text and from files, which no output may replace' do
    query = file('query.txt', 'not Event = "b3"')
    expect(chosen_by_both('--where', 'position(Pa-c3)', '--where-file', query)).to eq(%w[a3 c3 a3])
    expect(pgn2('count', *paths, '--where-file', query, '-o', query).status).to eq(2)
    expect(pgn2('filter', *paths, '--where', 'plies >').to_a).to match([2, '', /\Apgn2: line 1.*\n  plies >\n +\^\n\z/])
  end

  it 'finds a tag in any case, and refuses two values for it' do
    expect(pgn2('count', *paths, '--tag', 'event=a3').stdout).to eq("2\n")
    expect(pgn2('count', '--tag', 'event=a', '--tag', 'Event=b').stderr).to include('given twice')
  end

  it 'names a tag of the query that no game has' do
    where = 'not Evnt = "a3" or EVNT > 1 or EVENT > 1 or Date > 1900'
    runs = %w[count split].map { pgn2(_1, *paths, '--where', where) }
    expect(runs.map { [_1.status, _1.stderr] }).to all(eq([0, "pgn2: no game has a tag named 'Evnt'.\n"]))
    expect(pgn2('count', *paths, '--where', 'Evnt = "a3"', '--games', '1').stderr).to eq('')
    expect(pgn2('count', *paths, '--tag', 'Evnt=a3').stderr).to eq("pgn2: no game has a tag named 'Evnt'.\n")
  end

  describe 'an opening that the table lacks' do
    it 'gets the nearest names, the most general first' do
      { %w[count --opening carokann] => 'Caro-Kann Defense', %w[split --opening gruenfeld] => 'Grünfeld Defense',
        ['explore', '--where', 'opening = "Najdorf"'] => 'Sicilian Defense: Najdorf Variation',
        ['count', '--where', 'opening != "Sicillian Defense"'] => 'Sicilian Defense',
        ['count', '--where', 'opening ~ "reti opening"'] => 'Réti Opening' }.each do |arguments, nearest|
        expect(pgn2(*arguments, *paths).stderr).to match(/\Apgn2: no opening's name .* The nearest: '#{nearest}'.*\n\z/)
      end
      expect(pgn2('count', *paths, '--opening', 'B90').to_a)
        .to eq([0, "0\n", "pgn2: no opening's name matches 'B90'.\n"])
    end

    it 'is told apart from one that no game has' do
      where = 'opening != "Ruy Lopez" and opening < "" or opening ~ "^French"'
      expect(pgn2('count', *paths, '--opening', 'najdorf', '--where', where).to_a).to eq([0, "0\n", ''])
    end
  end

  it "does not offer the reader's limit for --depth" do
    expect(pgn2('count', '--depth', '3').stderr).to eq("pgn2: invalid option: --depth. See 'pgn2 count --help'.\n")
    expect(pgn2('explore', '--max-dpeth', '3').stderr).to include("'--max-depth'")
  end

  describe 'a name that matches no game' do
    let(:stdin) do
      [['Carlsen,M', 'Huebner, Robert'], ['Tal, Mikhail', "Carlsen\e,H"], ['Rapport,J', 'Rapport,R']]
        .map { |white, black| tagged_game('a', White: white, Black: black) }.join
    end

    def message(*options, command: 'count') = pgn2(command, *options, stdin:).stderr

    it 'gets the nearest names, the best first' do
      expect(%w[count split].map { message('--player', 'Magnus Carlson', command: _1) })
        .to all(eq("pgn2: no player's name matches 'Magnus Carlson'. The nearest: 'Carlsen,M', 'Carlsen?,H'.\n"))
      expect(message('--where', 'plies > 0 or player "hubner"')).to end_with(" The nearest: 'Huebner, Robert'.\n")
      expect(message('--player', 'Richard Rapport')).to end_with(" The nearest: 'Rapport,R', 'Rapport,J'.\n")
      expect(pgn2('count', '--player', 'zzz', stdin:).to_a).to eq([0, "0\n", "pgn2: no player's name matches 'zzz'.\n"])
    end

    it 'is told apart from one whose games fail other tests' do
      expect(message('--min-elo', '2000', '--player', 'tal', '--opponent', 'rapport')).to eq('')
      expect(message('--player', 'carlson', '--opponent', 'tal').lines.size).to eq(1)
    end

    it 'is not mentioned unless all games were read' do
      expect(message('--player', 'rapport', '--games', '1')).to eq('')
    end
  end
end
