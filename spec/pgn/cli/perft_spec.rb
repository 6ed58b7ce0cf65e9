# frozen_string_literal: true

require 'spec_helper'

RSpec.describe 'pgn2 perft' do
  it 'counts from the start, or from a FEN, quoted or not' do
    expect(pgn2('perft', '4', '--threads', '2')).to have_attributes(status: 0, stdout: "197281\n", stderr: '')
    expect(pgn2('perft', '2', Positions::KIWIPETE).stdout).to eq("2039\n")
    expect(pgn2('perft', '2', *Positions::KIWIPETE.split).stdout).to eq("2039\n")
  end

  it 'divides' do
    expect(pgn2('perft', '2', 'k7/8/8/8/8/8/8/K7 w - -', '--divide').stdout).to eq("a1a2: 3\na1b1: 3\na1b2: 3\n\n9\n")
  end

  it 'castles as in Chess960 when told, and otherwise says what it dropped' do
    fen = 'k7/8/8/8/8/8/8/3K1R2 w K -'
    expect(pgn2('perft', '1', fen, '--divide', '--chess960')).to have_attributes(stdout: /d1f1: 1/, stderr: '')
    expect(pgn2('perft', '1', fen)).to have_attributes(status: 0, stdout: "15\n", stderr: /--chess960/)
  end

  { [] => /depth/, %w[deep] => /depth/, %w[5000] => /depth/, %w[2 8/8/8/8/8/8/8/8] => /no king/ }.each do |words, cause|
    it "refuses #{words}" do
      expect(pgn2('perft', *words)).to have_attributes(status: 2, stdout: '', stderr: cause)
    end
  end

  it 'stops on Ctrl-C' do
    script = "require 'pgn'; PGN::CLI; puts; $stdout.flush; exit PGN::CLI.run(%w[perft 30])"
    IO.popen([RbConfig.ruby, '-I', File.join(CommandLine::ROOT, 'lib'), '-e',
              "trap('INT', 'DEFAULT'); #{script}"]) do |child|
      child.gets
      sleep 0.3
      Process.kill('INT', child.pid)
    end
    expect(Process.last_status.exitstatus).to eq(130)
  end
end
