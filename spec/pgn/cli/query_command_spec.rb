# frozen_string_literal: true

require 'open3'

RSpec.describe 'the commands that choose games' do
  include Databases::Folder

  commands = %w[filter count stats export explore]
  let(:illegal) { tagged_game('illegal', '1. e4 e5 2. Ke3 1-0') }

  { %w[--player ANDERSSEN --player duf] => 1, %w[--white fischer] => 0, %w[--black fischer] => 1,
    %w[--min-elo 2700 --max-elo 2812] => 1, %w[--result 1-0] => 4, %w[--since 1852 --until 1956-10-17] => 3,
    %w[--eco C30-C49] => 2, %w[--tag ECO=C41 --tag Result=1-0] => 1, %w[--min-plies 34 --max-plies 50] => 2,
    ['--fen', 'rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -'] => 3, %w[--material KRPvKR] => 0,
    %w[--ends checkmate] => 4, ['--unique', Games::SAMPLES] => 5, %w[--unique-by White] => 4, %w[--limit 2] => 2 }
    .each do |options, count|
    it "counts #{count} of the samples with #{options.first(4).join(' ')}" do
      expect(pgn2('count', *options, Games::SAMPLES).to_a).to eq([0, "#{count}\n", ''])
    end
  end

  it 'gives the same bytes, messages and rejects on 1, 2 and 7 threads' do
    random = Random.new(3)
    games = Array.new(900) { tagged_game('a', "1. e4 {#{'x' * 900}} e5 1-0", White: "P#{random.rand(600)}") }
    path = file('games.pgn', games.each_slice(70).map(&:join).join(illegal))
    [%w[filter], %w[count], %w[stats --json], %w[explore], %w[export],
     %w[export --per move --to jsonl]].each do |command|
      runs = %w[1 2 7].map do |threads|
        run = pgn2(*command, path, '--unique', '--limit', '440', '--threads', threads, '--rejects', file('rejects'))
        [*run, File.read(file('rejects'))]
      end
      expect([runs.uniq.size, runs.first.first]).to eq([1, 1])
    end
  end

  it 'reports bad games, and saves them in order with the duplicates' do
    run = pgn2('filter', '--unique', '--rejects', file('rejects'),
               stdin: tagged_game('a') + tagged_game('again') + illegal + tagged_game('once more'))
    expect(run.to_a)
      .to match([1, tagged_game('a'), /\A\(stdin\):26:13: game 3: illegal move.*\npgn2: dropped 2 duplicates.\n\z/])
    expect(File.read(file('rejects'))).to eq(tagged_game('again') + illegal + tagged_game('once more'))
  end

  it 'filters a file in place, unless a bad game would be lost' do
    path = file('games.pgn', text = tagged_game('a') + illegal + tagged_game('b', '1. d4 0-1'))
    expect([pgn2('filter', path, '--result', '1-0', '-o', path).status, File.read(path)]).to eq([1, text])
    pgn2('filter', path, '--result', '1-0', '-o', path, '--rejects', file('rejects'))
    expect(File.read(path)).to eq(tagged_game('a'))
  end

  it 'replaces no input with a report or a shard' do
    path = file('games.pgn', tagged_game('a'))
    [%w[count], %w[stats], %w[explore], %w[filter --shard 1/2], %w[format --shard 2/2]].each do |command|
      expect([pgn2(*command, path, '-o', path).status, File.read(path)]).to eq([2, tagged_game('a')])
    end
  end

  it 'leaves the output file as it was when the disk fills' do
    path = file('games.pgn', tagged_game('a') * 2000)
    _, message, status = Open3.capture3(*CommandLine::PGN2, 'filter', path,
                                        '-o', file('out.pgn', 'old'), rlimit_fsize: 50_000)
    expect([status.exitstatus, message]).to match([2, /\Apgn2: File too large.*\n\z/])
    expect([File.read(file('out.pgn')), Dir.children(folder).sort]).to eq(['old', %w[games.pgn out.pgn]])
  end

  it 'leaves the output file as it was when it is killed' do
    Open3.popen2(*CommandLine::PGN2, 'export', '-o', file('out.csv', 'old')) do |stdin, _, process|
      # A pipe holds far less than this, so the run is under way once it is written.
      stdin.write(tagged_game('a') * 30_000)
      Process.kill('KILL', process.pid)
      expect(process.value).to be_signaled
    end
    expect(File.read(file('out.csv'))).to eq('old')
  end

  it 'shards check and format too' do
    path = file('games.pgn', File.read(Games::SAMPLES))
    shards = ->(command) { (1..3).map { |number| pgn2(command, path, '--shard', "#{number}/3").stdout } }
    expect(shards['format'].join).to eq(pgn2('format', path).stdout)
    expect(shards['check'].map(&:to_i)).to all(be < 5).and(satisfy { |counts| counts.sum == 5 })
  end

  it 'prints stats as a table or as JSON' do
    text = tagged_game('a', White: "\e[2JTal", WhiteElo: 2700) + tagged_game('b', '1. d4 0-1')
    expect(pgn2('stats', stdin: text).stdout)
      .to start_with("2 games\n").and match(/^1-0 +1 +50.0%$/).and match(/^ +2  Black\n +1  \?\[2JTal$/)
    expect(JSON.parse(pgn2('stats', '--json', '--top', '1', stdin: text).stdout))
      .to include('games' => 2, 'players' => [{ 'name' => 'Black', 'games' => 2 }])
    expect(pgn2('stats').stdout).to eq("0 games\n")
  end

  it 'prints the moves from a position as a table or as JSON' do
    expect(pgn2('explore', Games::SAMPLES, '--moves', 'e4').stdout)
      .to match(/^e5 +3 +3 +0 +0 +100.0% +-  C20 King's Pawn Game\nd6 +1 .* 2700  B00 Pirc Defense$/)
    expect(JSON.parse(pgn2('explore', Games::SAMPLES, '--json').stdout).first).to include('san' => 'e4', 'games' => 4)
    expect(pgn2('explore', Games::SAMPLES, '--moves', 'h4').stdout).to start_with('No game')
  end

  it 'passes the layout to export' do
    expect(pgn2('export', '--tags', 'Event', '--no-header',
                stdin: tagged_game('a')).stdout).to eq(%[(stdin):0,"a",2,"e4 e5"\n])
  end

  it 'refuses a wrong call before it writes anything' do
    [%w[count --min-elo high], %w[count --limit 1 --limit 2], %w[count --tag White], %w[filter --since yesterday],
     %w[filter --shard 3/2], %w[filter --fen 8/8], %w[export --to xml], %w[export --encoding klingon],
     %w[explore --moves e5]].each do |call|
      expect(pgn2(*call, Games::SAMPLES).to_a).to match([2, '', /\Apgn2: .+\n\z/])
    end
  end

  commands.each do |command|
    it "says in the help of #{command} what works within a shard" do
      expect(pgn2(command,
                  '--help').stdout).to match(/--unique .*\n.*within a shard/).and match(/--limit .*within a shard/)
    end
  end
end
