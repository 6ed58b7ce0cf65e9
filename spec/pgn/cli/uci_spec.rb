# frozen_string_literal: true

require 'timeout'

RSpec.describe 'pgn2 uci' do
  def uci(*commands) = pgn2('uci', stdin: commands.map { |command| "#{command}\n".b }.join).stdout.lines(chomp: true)
  def best_moves(*commands) = uci(*commands).grep(/\Abestmove/).map { |line| line.split[1] }
  def complaints(*commands) = uci(*commands).grep(/\Ainfo string/)

  let(:back_rank) { 'position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1' }

  it 'introduces itself and its options' do
    lines = uci('uci', 'isready')
    expect(lines).to start_with("id name pgn2 #{PGN::VERSION}").and end_with('uciok', 'readyok')
    expect(lines.filter_map { |line| line[/\Aoption name (.+) type/, 1] })
      .to include('Hash', 'Threads', 'MultiPV', 'UCI_Chess960', 'Move Overhead', 'BookFile', 'SyzygyPath', 'Ponder')
  end

  it "finishes a script's searches in order" do
    loosely_spaced = "position  startpos moves f2f3 e7e5\tg2g4\r"
    expect(best_moves(back_rank, 'go depth 6', 'ucinewgame', loosely_spaced, 'go depth 2')).to eq(%w[a1a8 d8h4])
  end

  ['depth 1', 'depth 0', 'nodes 1', 'mate 1', 'movetime 20', 'wtime 900 btime 1 winc 10 binc 10', 'wtime -5 btime 9',
   'wtime 900 btime 900 movestogo 1', 'depth 99999999999999999999', 'infinite', 'ponder', ''].each do |limits|
    it "answers 'go #{limits}'" do
      expect(best_moves(back_rank, "go #{limits}")).to eq(['a1a8'])
    end
  end

  it "reads the mover's clock" do
    expect(best_moves('position startpos moves e2e4', 'go wtime 999999999 btime 60')).to match([/\A[a-h][78]/])
  end

  it 'prints each line with its score, and a move to ponder on' do
    lines = uci('setoption name multipv value 2', 'position fen 7k/8/5K2/8/8/8/8/R7 w - - 0 1', 'go depth 3').last(3)
    expect(lines).to match([/\Ainfo depth 3 seldepth \d+ multipv 1 score mate 2 nodes \d+ nps \d+ .*time \d+ pv f6/,
                            /\Ainfo depth 3 .* multipv 2 score /, /\Abestmove f6\w\w ponder h8\w\w\z/])
  end

  it 'chooses among searchmoves, wherever they stand' do
    expect(best_moves(back_rank, 'go searchmoves a1a2 depth 2', 'go depth 2 searchmoves e1e2')).to eq(%w[a1a2 e1e2])
  end

  it 'has no move in checkmate or stalemate' do
    expect(uci('position fen R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1', 'go depth 3',
               'position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1', 'go movetime 9'))
      .to match([/depth 0 .*score mate 0/, 'bestmove (none)', /depth 0 .*score cp 0/, 'bestmove (none)'])
  end

  it 'writes castling as UCI_Chess960 says' do
    position = 'position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1'
    expect(best_moves(position, 'go depth 1 searchmoves e1g1', 'setoption name UCI_Chess960 value true', position,
                      'go depth 1 searchmoves e1h1')).to eq(%w[e1g1 e1h1])
  end

  it 'keeps Move Overhead on the clock' do
    lines = uci('setoption name Move Overhead value 5000', 'position startpos', 'go wtime 5000 btime 5000')
    expect(lines.grep(/\Ainfo depth/).size).to eq(1)
  end

  {
    'hello' => /unknown command 'hello'/, "\xFF\x00\xFE" => /unknown command/,
    'position' => /unchanged: expected 'startpos'/, 'position fen' => /invalid FEN/,
    'position fen 8/8/8/8/8/8/8/R3K3 w - - 0 1' => /invalid FEN.*king/,
    'position fen 4k3/4R3/8/8/8/8/8/4K3 w - - 0 1' => /invalid FEN.*check/,
    'position startpos moves e2e4 e2e4' => /illegal move e2e4/, 'position startpos moves e2e9' => /illegal move e2e9/,
    'setoption' => /expected 'name/, 'setoption name Colour value 1' => /no option 'Colour'/,
    'setoption name Hash value 0' => /Hash takes a whole number from 1/, 'setoption name Threads' => /Threads takes/,
    'setoption name Ponder value maybe' => /true or false/, 'setoption name BookFile value absent.bin' => /absent/,
    'setoption name SyzygyPath value absent' => /absent/, "position #{'x' * 5000}" => /expected 'startpos'/
  }.each do |line, complaint|
    it "complains of #{line[0, 50].dump}, and carries on" do
      expect(uci(back_rank, line, 'isready', 'go depth 1').sort)
        .to match(['bestmove a1a8', /\Ainfo depth 1/, match(/\Ainfo string error: /) & match(complaint), 'readyok'])
    end
  end

  it 'skips unknown words, and illegal searchmoves' do
    expect(uci('well isready', 'debug on', 'stop', 'ponderhit', '')).to match([/unknown command 'well'/, 'readyok'])
    expect(complaints(back_rank, 'go depth 1 searchmoves a1b2 a1a2')).to match([/a1b2 is not a legal move/])
  end

  ['position joho startpos moves f2f3 e7e5 g2g4', 'position startpos joho moves f2f3 e7e5 g2g4',
   'position startpos moves f2f3 joho e7e5 g2g4 joho', 'reposition position startpos moves f2f3 e7e5 g2g4',
   "position fen #{PGN::FEN::INITIAL} joho moves f2f3 e7e5 g2g4",
   "position fen #{PGN::FEN::INITIAL.delete_suffix(' 0 1')} joho moves f2f3 e7e5 g2g4"].each do |line|
    it "skips what it does not know in '#{line}', and says so" do
      expect(uci(line, 'go depth 2')).to include(/\Ainfo string .*(joho|reposition)/).and end_with('bestmove d8h4')
    end
  end

  it 'skips unknown words in setoption and go' do
    lines = uci('setoption joho name MultiPV value 3 joho', back_rank,
                'go joho searchmoves a1a2 joho a1a3 depth 1 joho')
    expect(lines.filter_map { |line| line[/\Ainfo depth 1 .* pv (\w+)/, 1] }).to contain_exactly('a1a2', 'a1a3')
  end

  it 'takes a carriage return for the end of a line' do
    expect(pgn2('uci', stdin: "isready\r#{back_rank}\rgo depth 1").stdout).to match(/readyok.*bestmove a1a8/m)
  end

  it 'takes no arguments' do
    expect(pgn2('uci', 'go')).to have_attributes(status: 2, stderr: /standard input/)
  end

  describe 'in conversation' do
    def say(*commands) = gui.puts(commands)
    def hear(ending) = [gui.gets(chomp: true)].tap { |lines| lines << gui.gets(chomp: true) until lines.last[ending] }

    let(:gui) { IO.popen([*CommandLine::PGN2, 'uci'], 'r+') }

    around { |example| Timeout.timeout(60) { example.run } }
    after { gui.close }

    it 'answers isready during a search, and holds its move until stop or ponderhit' do
      { 'infinite' => 'stop', 'ponder movetime 1' => 'ponderhit', 'ponder depth 1' => 'stop' }.each do |limits, cue|
        say(back_rank, "go #{limits}")
        hear(/score mate 1/)
        sleep 0.05
        say('isready')
        expect(hear('readyok')).not_to include(/bestmove/)
        say(cue)
        expect(hear('bestmove').last).to eq('bestmove a1a8')
      end
    end

    it 'answers a go with a move and needs no stop, whatever is wrong with it or with the position before it' do
      say(back_rank)
      ['depth', 'depth x', 'fast', 'nodes', 'movetime 1.5', 'movetime nan', 'winc 10', 'movestogo 5', 'wtime',
       "btime -#{'9' * 30}", 'mate 0', 'mate 99999999999', 'nodes 0',
       'searchmoves h1h8 depth 1', "\xFF"].each do |limits|
        say('position fen nonsense', "go #{limits}")
        expect(hear('bestmove').last).to eq('bestmove a1a8')
      end
    end

    it 'starts the clock at ponderhit, and leaves a search on quit' do
      say('setoption name Threads value 2', 'position startpos', 'go ponder wtime 40 btime 40')
      expect(hear(/depth 8 /)).not_to include(/bestmove/)
      say('ponderhit')
      expect(hear('bestmove').last).to match(/\Abestmove \w{4} ponder \w{4}\z/)
      say('go depth 99', 'quit')
      expect(gui.read).to include('bestmove')
      expect(Process.wait2(gui.pid).last).to be_success
    end
  end
end
