# frozen_string_literal: true

RSpec.describe 'pgn2 merge' do
  it 'writes one tree, as export PGN' do
    run = pgn2('merge', stdin: "1. e4 { a } e5 *\n\n1. e2e4 { b } c5! *\n")
    expect(run).to have_attributes(status: 0, stderr: '')
    expect(run.stdout).to start_with('[Event "?"]').and end_with("\n1. e4 { a b } 1... e5 (1... c5 $1) *\n\n")
  end

  it 'leaves out comments and annotations on request' do
    expect(pgn2('merge', '--no-comments', '--no-annotations',
                stdin: '1. e4! { a } e5 *').stdout).to include('1. e4 e5 *')
  end

  it 'writes nothing for no games' do
    expect(pgn2('merge')).to have_attributes(status: 0, stdout: '')
  end

  it 'reports, skips and saves an illegal game and one with another start' do
    Dir.mktmpdir do |folder|
      bad = [%([Event "B"]\n\n1. d4 Ke6 *\n\n), %([FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n\n1. e3 *\n\n)]
      File.write(input = "#{folder}/in.pgn", "1. e4 *\n\n#{bad.join}[Event \"D\"]\n\n1. c4 *\n")
      run = pgn2('merge', input, '--rejects', "#{folder}/bad.pgn", '-o', input)
      expect(run).to have_attributes(status: 1, stderr: /:5:\d+: game 2: illegal.*\n.*:7: game 3: starts from another/)
      expect(File.read(input)).to include('1. e4 (1. c4) *')
      expect(File.read("#{folder}/bad.pgn")).to eq(bad.join)
    end
  end
end
