# frozen_string_literal: true

RSpec.describe 'pgn2 solve' do
  include ScriptedEngines

  let(:start) { 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -' }

  def solve(*lines, **replies) = pgn2('solve', '--engine', script(**replies).join(' '), stdin: lines.join("\n"))

  it 'judges by bm, am and dm' do
    goals = ['bm d4 e4; id "one";', 'bm d4;', 'am d4;', 'am e4;', 'dm 3;', 'bm e4; dm 2;']
    run = solve(*goals.map { |goal| "#{start} #{goal}" }, go: ['info score mate 3 pv e2e4', 'bestmove e2e4'])
    expect(run).to have_attributes(status: 0, stdout: <<~TEXT)
      ok    one: e4 #3
      FAIL  position 2: e4 #3, expected bm d4
      ok    position 3: e4 #3
      FAIL  position 4: e4 #3, expected am e4
      ok    position 5: e4 #3
      FAIL  position 6: e4 #3, expected bm e4; dm 2
      Solved 3 of 6
    TEXT
  end

  it 'reports bad lines, and solves the rest' do
    run = solve('nonsense', "#{start} id \"x\";", "#{start} dm soon;", "#{start} bm e5;", "#{start} bm e4;")
    expect(run).to have_attributes(status: 1, stdout: end_with("Solved 1 of 1\n"), stderr: /nothing to solve/)
    expect(run.stderr.lines.size).to eq(4)
  end

  [%w[solve], %w[match --epd]].each do |words|
    it "keeps #{words.first} from replacing the positions with its results" do
      path = File.join(folder, 'suite.epd').tap { File.write(_1, "#{start} bm e4;") }
      expect([*pgn2(*words, path, '-o', path), File.read(path)]).to match([2, '', /would replace/, "#{start} bm e4;"])
    end
  end

  it 'goes on after a crash' do
    run = solve("#{start} dm 1;", "#{start} bm e4;", "#{start} bm e4;",
                go: ruby('line.include?("mate") ? exit(1) : puts("bestmove e2e4")'))
    expect(run).to have_attributes(status: 1, stdout: end_with("Solved 2 of 3\n"), stderr: /position 1: Script exited/)
    expect(survivors).to be_empty
  end

  it 'solves the sample mates with Stockfish' do
    run = pgn2('solve', File.join(CommandLine::ROOT, 'data/samples/mates.epd'),
               *%w[-e stockfish --depth 12 --threads 1])
    expect(run).to have_attributes(status: 0, stdout: end_with("Solved 5 of 5\n"))
  end
end
