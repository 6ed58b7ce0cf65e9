# frozen_string_literal: true

RSpec.describe 'pgn2 match' do
  include ScriptedEngines

  def epd(*lines) = File.join(folder, 'openings.epd').tap { |path| File.write(path, lines.join("\n")) }

  def contest(first, second, *arguments)
    pgn2('match', '-e', first.join(' '), '--name', 'A', '-e', second.join(' '), '--name', 'B', *arguments)
  end

  def games(run) = PGN.parse(run.stdout)

  # Plays the moves in turn, at a score that White and Black agree on.
  def shuffler(white_score, moves)
    script(go: ruby(<<~RUBY), position: ruby('@ply = line[/moves(.*)/, 1].to_s.split.size'))
      puts "info score cp \#{#{white_score} * (@ply.even? ? 1 : -1)}", "bestmove \#{#{moves.inspect}.rotate(@ply).first}"
    RUBY
  end

  let(:from_start) { ['--epd', epd(PGN::FEN::INITIAL)] }
  let(:knights) { %w[g1f3 g8f6 f3g1 f6g8] }
  let(:pawns) { [*'a'..'h'].flat_map { |file| ["#{file}2#{file}3", "#{file}7#{file}6"] } }

  it 'plays real engines to the end, with alternating colours' do
    path = File.join(folder, 'games.pgn')
    run = pgn2(*%w[match -e stockfish -e fairymax --protocol xboard --depth 2 --games 2 --threads 1 -o], path)
    first, second = PGN.read(path)
    expect(run).to have_attributes(status: 0, stdout: %r{\AStockfish.* vs Fairy-Max.*/2 .*\nElo difference})
    expect(first.tags.values_at('White', 'Black')).to eq(second.tags.values_at('Black', 'White'))
    expect(first.moves.first(6)).to eq(second.moves.first(6))
    expect([first, second].map(&:outcome)).to all(be_a(Symbol))
    expect(pgn2('check', path).status).to eq(0)
  end

  it 'gives each engine its own options' do
    pgn2('match', '--option', 'Hash=3', '-e', script.join(' '), '-e', script.join(' '), '--option', 'Hash=5',
         '--games', '1')
    expect(heard.grep(/Hash/)).to eq(['setoption name Hash value 3', 'setoption name Hash value 5'])
  end

  describe 'endings' do
    { 'bestmove e2e5' => ['rules infraction', 'made an illegal move'],
      'bestmove (none)' => ['rules infraction', 'gave no move'],
      ScriptedEngines::Code.new('exit 1') => %w[abandoned crashed] }.each do |go, (termination, fault)|
      it "is a loss for an engine that #{fault}" do
        run = contest(script(go:), script, *from_start, '--games', '2', '--threads', '1')
        expect(games(run).map { |game| [game.result, game.tags['Termination']] })
          .to eq([['0-1', termination], ['1-0', termination]])
        expect(run.stderr).to include('A vs B: +0 =0 -2', "A #{fault} in 2 games")
        expect(survivors).to be_empty
      end
    end

    it 'goes on when an engine dies between games' do
      quitter = script(go: ruby('puts "bestmove (none)"; exit'))
      run = contest(quitter, script, *from_start, '--games', '2', '--threads', '1')
      expect([run.status, games(run).map { |game| game.moves.size }]).to eq([0, [0, 1]])
    end

    it 'is a loss on time, or a draw if the other side cannot mate' do
      slow = script(go: ruby('sleep 0.1; puts "bestmove e2e4"'))
      openings = epd('4k3/4p3/8/8/8/8/4P3/4K3 w - -', '4k3/8/8/8/8/8/4P3/4K3 w - -')
      run = contest(slow, slow, '--epd', openings, '--clock', '0.05', '--games', '3', '--threads', '1')
      expect(games(run).map(&:result)).to eq(%w[0-1 0-1 1/2-1/2])
      expect(games(run).map { |game| game.tags['Termination'] }).to all(eq('time forfeit'))
    end

    it 'keeps the clocks, and draws by repetition' do
      engine = shuffler(0, knights)
      game, = games(contest(engine, engine, *from_start, '--clock', '100+50', '--games', '1'))
      expect(game).to have_attributes(result: '1/2-1/2', moves: have_attributes(size: 8))
      expect(game.tags['TimeControl']).to eq('100+50')
      expect(game.root.main_line.map(&:clock).last(3)).to match([250, 300, 300].map { be_within(20).of(_1) })
      expect(heard.grep(/\Ago/).first).to eq('go wtime 100000 btime 100000 winc 50000 binc 50000')
    end

    it 'keeps the fractions of a clock' do
      engine = shuffler(0, knights)
      game, = games(contest(engine, engine, *from_start, '--clock', '100.25+0.125', '--games', '1'))
      expect(game.tags['TimeControl']).to eq('100.25+0.125')
      expect(heard.grep(/\Ago/).first).to eq('go wtime 100250 btime 100250 winc 125 binc 125')
    end

    it 'plays on without a score that is impossible' do
      engine = shuffler(99_999_999_999_999, knights)
      game, = games(contest(engine, engine, *from_start, '--games', '1'))
      expect(game.moves.map(&:comment)).to eq([*[nil] * 7, 'Repetition'])
    end

    it 'adjudicates a win only when both engines agree' do
      arguments = [*from_start, '--games', '1', '--resign', '500', '--max-moves', '5']
      agreed, disputed = [-600, 0].map { games(contest(shuffler(-600, pawns), shuffler(_1, pawns), *arguments)).first }
      expect([agreed, disputed].map { |game| [game.result, game.moves.size, game.tags['Termination']] })
        .to eq([['0-1', 6, 'adjudication'], ['1/2-1/2', 10, 'adjudication']])
    end

    it 'adjudicates a level game from move 40' do
      engine = shuffler(5, pawns)
      game, = games(contest(engine, engine, '--epd', epd(PGN::FEN::INITIAL.sub(/1\z/, '40')), *%w[--games 1 --draw 10]))
      expect(game.moves.size).to eq(16)
      expect(game.moves.last.comment).to end_with('Both engines see a draw')
    end
  end

  describe 'under XBoard' do
    # Each `go` gets the next of the replies.
    def player(name, *replies)
      command = script(ScriptedEngines::XBOARD, go: ruby("puts (@replies ||= #{replies.inspect}).shift"))
      { command:, name:, protocol: :xboard }
    end

    def play(white, black)
      match = PGN.match(player('A', *white), player('B', *black), games: 1, depth: 1, max_moves: 3,
                                                                  epd: epd(PGN::FEN::INITIAL))
      [match.games.first.moves, match.games.first.result, match.reasons.first]
    end

    it 'tells each engine its opponent and the result' do
      expect(play(['move e2e4'], ['resign'])).to eq([%w[e4], '1-0', 'Black resigns'])
      expect(heard.grep(/\A(name|result) /).tally)
        .to match('name B' => be_positive, 'name A' => be_positive, 'result 1-0 {Black resigns}' => 2)
    end

    it 'takes a resignation that comes with a move, unless the move ends the game' do
      expect(play([['move e2e4', 'resign']], [])).to eq([%w[e4], '0-1', 'White resigns'])
      expect(play(['move f2f3', 'move g2g4'], ['move e7e5', ['move d8h4', 'resign']]).drop(1)).to eq(%w[0-1 Checkmate])
    end

    it 'passes on a draw offer, and ends the game if it is accepted' do
      expect(play([['offer draw', 'move e2e4']], [['offer draw', 'move e7e5']]))
        .to eq([%w[e4], '1/2-1/2', 'Draw agreed'])
      expect(heard.count('draw')).to eq(1)
    end

    it 'lets an offer lapse after one reply' do
      white = [['move a2a3', 'offer draw'], 'move b2b3', 'move c2c3']
      expect(play(white, ['move a7a6', ['offer draw', 'move b7b6'], 'move c7c6']).last).to eq('Move limit')
    end
  end

  describe 'openings' do
    include Archives
    include Games

    def openings(*arguments)
      mute = script(go: 'bestmove (none)')
      games(contest(mute, mute, *arguments)).map(&:uci_moves)
    end

    it 'tells of a member of an archive that it skips' do
      members = { 'a.epd' => PGN::FEN::INITIAL, 'games.pgn' => roster_game('A') }
      File.binwrite(path = File.join(folder, 'openings.zip'), stored_zip(members))
      mute = script(go: 'bestmove (none)')
      expect(contest(mute, mute, '--epd', path, '--games', '1'))
        .to have_attributes(status: 0, stderr: /openings.zip:\d+: warning: .*"games.pgn" is skipped/)
    end

    it 'plays each twice, and varies them by the seed alone' do
      lines = openings('--games', '104', '--threads', '1')
      expect(lines.each_slice(2).map(&:uniq).map(&:size)).to all(eq(1))
      expect(lines.uniq.size).to eq(52)
      expect(openings('--games', '6', '--threads', '3')).to eq(lines.first(6))
      expect(openings('--games', '6', '--seed', '1')).not_to eq(lines.first(6))
    end

    it 'takes them from a book' do
      source, book = %w[source.pgn book.bin].map { |name| File.join(folder, name) }
      File.write(source, "1. a3 a6 2. b3 1/2-1/2\n\n1. h3 h6 2. g3 1/2-1/2\n")
      PGN::Polyglot.build([source], book, min_games: 1)
      expect(openings('--book', book, '--book-plies', '2', '--games', '4').uniq)
        .to contain_exactly(%w[a2a3 a7a6], %w[h2h3 h7h6])
    end
  end

  { %w[-e a -e b -e c] => /two engines/, %w[stockfish] => /--engine/, %w[--clock 1+x] => /increment/,
    %w[--book a --epd b] => /not both/, %w[--epd missing.epd] => /missing.epd/, %w[--depth 5000] => /depth/,
    %w[--games 0] => /--games/ }.each do |arguments, message|
    it "refuses #{arguments.join(' ')}" do
      expect(pgn2('match', *arguments)).to have_attributes(status: 2, stdout: '', stderr: message)
    end
  end
end
