# frozen_string_literal: true

RSpec.describe 'pgn2 analyse' do
  include ScriptedEngines

  it "prints each line in SAN, with White's score" do
    lines = ['info depth 4 multipv 1 score cp -30 pv e7e5 g1f3', 'info depth 3 multipv 2 score mate -9 pv f7f6']
    engine = script(go: [*lines, 'bestmove e7e5']).join(' ')
    run = pgn2('analyse', '--moves', '1. e4', '--option', 'book file=a=b', '--engine', engine, '--multipv', '2')
    expect(run.stdout.lines).to eq([" +0.30  depth 4   1... e5 2. Nf3\n", "    #9  depth 3   1... f6\n",
                                    "Best move: e5 (e7e5)\n"])
    expect(heard).to include('setoption name Book File value a=b', 'go movetime 1000')
  end

  it 'drives an XBoard engine' do
    run = pgn2('analyse', '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1', *%w[--engine fairymax --protocol xboard --depth 2])
    expect(run).to have_attributes(status: 0, stdout: end_with("Best move: Ra8# (a1a8)\n"))
  end

  it 'says when the game is over' do
    expect(pgn2('analyse', '--moves', 'f3 e5 g4 Qh4', '--engine', script.join(' ')).stdout).to eq("Checkmate\n")
  end

  it 'exits with 1 when the engine dies' do
    expect(pgn2('analyse', '--engine', script(go: ruby('exit 9')).join(' ')))
      .to have_attributes(status: 1, stderr: /exited with status 9/)
  end

  { %w[--engine no-such-engine] => /cannot start the engine/, %w[--depth 0] => /--depth must be/,
    %w[--time soon] => /--time must be/, %w[--protocol usi] => /--protocol usi/, %w[8/8 w] => %r{8/8},
    %w[--moves e5] => /e5/, %w[-e a -e b] => /takes one --engine/,
    %w[-e stockfish --option Hsh=1] => /no option 'Hsh'/ }.each do |arguments, message|
    it "refuses #{arguments.join(' ')}" do
      expect(pgn2('analyse', *arguments)).to have_attributes(status: 2, stdout: '', stderr: message)
    end
  end
end
