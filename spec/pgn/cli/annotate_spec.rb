# frozen_string_literal: true

RSpec.describe 'pgn2 annotate' do
  include ScriptedEngines

  def game(white, black, moves) = %([White "#{white}"]\n[Black "#{black}"]\n\n#{moves} *\n\n)

  def annotate(text, *arguments, **replies)
    pgn2('annotate', '--engine', script(**replies).join(' '), *arguments, stdin: text)
  end

  it "prints each player's average loss" do
    # The mover is always 100 ahead, so every move loses 200.
    run = annotate(game('One', 'Two', '1. a3 a6 2. b3') + game('Two', '?', '1. h3 h6'),
                   go: ['info score cp 100', 'bestmove (none)'])
    expect(run).to have_attributes(status: 0, stderr: <<~TEXT)
      Player  Moves  Average loss  ?!  ?  ??
      One         2        200 cp   0  0   2
      Two         2        200 cp   0  0   2
      Black       1        200 cp   0  0   1
    TEXT
  end

  it 'keeps the order of games that finish out of order' do
    run = annotate(%w[a3 b3 c3 d3].map { |move| game(move, '?', "1. #{move}") }.join, '--threads', '3',
                   position: ruby('sleep 0.3 if line.include?("a2a3")'), go: ['info score cp 1', 'bestmove (none)'])
    expect(PGN.parse(run.stdout).map { |game| game.tags['White'] }).to eq(%w[a3 b3 c3 d3])
    expect(heard.count('uci')).to be > 1
    expect(survivors).to be_empty
  end

  it 'annotates every game in exactly one shard' do
    path = File.join(folder, 'games.pgn')
    PGN.write(path, %w[a3 b3 c3 d3].map { |move| PGN::Game.new([move]) }, format: :export)
    shards = %w[1/2 2/2].map { |shard| annotate('', path, '--shard', shard, go: 'bestmove (none)').stdout }
    expect(shards.map { |text| PGN.parse(text).flat_map(&:moves) }).to eq([%w[a3 b3], %w[c3 d3]])
  end

  describe 'choosing games' do
    let(:text) do
      %w[a3 b3 c3 d3].zip(%w[Tal Petrosian Tal Tal]).map { |san, white| game(white, '?', "1. #{san}") }.join
    end

    { %w[--player tal] => %w[a3 c3 d3], %w[--player tal --limit 2] => %w[a3 c3], %w[--games 2-3] => %w[b3 c3],
      %w[--player tal --invert] => %w[b3], %w[--sample 9] => %w[a3 b3 c3 d3] }.each do |options, moves|
      it "annotates only those of #{options.join(' ')}" do
        games = PGN.parse(pgn2('annotate', '--depth', '1', *options, stdin: text).stdout)
        expect(games.flat_map(&:moves)).to eq(moves).and all(have_attributes(comment: /%eval/))
      end
    end

    it 'does not drop the others from the input' do
      path = File.join(folder, 'games.pgn').tap { File.write(_1, text) }
      expect([*pgn2('annotate', path, '--player', 'tal', '-o', path), File.read(path)]).to match([2, '', /lose/, text])
    end
  end

  it 'skips a bad game, and copies one on which the engine dies' do
    run = annotate(%w[e5 a3 b3].map { |move| game('?', '?', "1. #{move}") }.join, '--threads', '1',
                   position: ruby('exit 1 if line.include?("a2a3")'), go: ['info score cp 1', 'bestmove (none)'])
    expect(run).to have_attributes(status: 1, stderr: /game 1: illegal move.*game 2: not annotated: Script exited/m)
    expect(PGN.parse(run.stdout).map { |game| game.moves.first.comment }).to eq([nil, '[%eval -0.01]'])
  end

  { 'an impossible mate' => ['info score mate 99999999999', 'bestmove a7a6'],
    'an impossible score' => ["info score cp #{'9' * 17}", 'bestmove a7a6'],
    'an illegal move' => ['info score cp 1', 'bestmove a7a1'] }.each do |nonsense, reply|
    it "reports a game in which the engine gives #{nonsense}, copies it and goes on" do
      text = game('A', '?', '1. a3 $2 { Mine [%eval 0.5] } (1. e4)') + game('B', '?', '1. b3')
      run = annotate(text, '--replace', '--threads', '1', position: ruby('@last = line[/\\w+$/]'), go: ruby(<<~RUBY))
        puts @last == 'a2a3' ? #{reply.inspect} : ['info score cp 1', "bestmove \#{@last == 'b2b3' ? 'e7e5' : 'e2e4'}"]
      RUBY
      expect(run).to have_attributes(status: 1, stderr: /game 1: not annotated: Script/)
      expect(run.stdout).to start_with(PGN.parse(text).first.to_pgn(format: :export))
      expect(PGN.parse(run.stdout).last.moves.first.comment).to eq('[%eval -0.01]')
    end
  end

  it 'reports an engine that gives no scores' do
    run = annotate(game('A', '?', '1. a3'), position: ruby('@black = line.include?("a2a3")'),
                                            go: ruby('puts @black ? "bestmove e7e5" : "bestmove e2e4"'))
    expect(run).to have_attributes(status: 1, stderr: /not annotated: Script gave no score/)
  end

  it 'gives with --replace what one run would have, and keeps evaluations with --keep-evals' do
    text = game('?', '?', '1. e4 { [%eval 7.77] } e5 2. Qh5 $6 { Mine } (2. Nf3) Nc6 3. Bc4 Nf6 4. Qxf7#')
    run = ->(input, *options) { pgn2('annotate', *options, stdin: input).stdout }
    deep = run.call(text, *%w[--depth 5 --replace])
    expect(run.call(run.call(text, *%w[--depth 1]), *%w[--depth 5 --replace])).to eq(deep)
    expect(deep).to include('Qh5 $6 { Mine', 'Nf6 $4', %([Annotator "pgn2 #{PGN::VERSION}, depth 5"]))
    expect([deep, run.call(text, *%w[--depth 5 --keep-evals])].map { _1.include?('7.77') }).to eq([false, true])
  end

  it 'gives the same bytes with any number of Stockfish processes' do
    text = game('?', '?', '1. e4 e5 2. Nf3 Qh4') + game('?', '?', '1. e4 e5 2. Nf3 Nc6')
    one, two = %w[1 2].map { |threads| pgn2(*%w[annotate -e stockfish --depth 6 --threads], threads, stdin: text) }
    expect(one.stdout).to include('Qh4 $4').and eq(two.stdout)
  end
end
