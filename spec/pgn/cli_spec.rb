# frozen_string_literal: true

require 'open3'
require 'zlib'

RSpec.describe PGN::CLI do
  around { |example| Dir.mktmpdir { |folder| Dir.chdir(folder) { example.run } } }

  let(:bad) { roster_game('bad', '1. e4 (1. e5) 1-0') }

  before do
    File.write('good.pgn', roster_game('a', '1. e2e4! {note} (1. d4) 1-0'))
    File.write('mixed.pgn', roster_game('a') + bad + roster_game('b'))
  end

  it 'gives the same results without the code for particular CPUs' do
    File.write('ends.pgn', ["\n", "\r\n", "\r"].map { |ending| File.read('mixed.pgn').gsub("\n", ending) }.join)
    search = "position startpos moves e2e4 c7c5\ngo depth 8\n"
    [%w[check ends.pgn], %w[count ends.pgn], %w[uci]].each do |words|
      portable, = Open3.capture2({ 'PGN2_PORTABLE' => '1' }, *CommandLine::PGN2, *words, stdin_data: search)
      outputs = [portable, pgn2(*words, stdin: search).stdout].map { |text| text.gsub(/ (nps|time) \d+/, '') }
      expect(outputs.first).to eq(outputs.last).and match(/\d/)
    end
  end

  PGN::CLI::COMMANDS.each_key do |command|
    it "shows an example for #{command} --help" do
      expect(pgn2(command, '--help')).to have_attributes(status: 0, stdout: /Example.*pgn2 #{command}/m)
    end
  end

  it 'lists each command once, under the heading of its job' do
    help = pgn2('--help').stdout
    expect(help.scan(/^  (\w+) /).flatten).to match_array(PGN::CLI::COMMANDS.keys)
    expect(help[/^Preparing and improving:\n(  .*\n)+/]).to include('explore', 'review', 'puzzles', 'deviations')
  end

  it 'suggests the nearest command or option' do
    expect(pgn2('chekc')).to have_attributes(status: 2, stderr: /Did you mean 'check'/)
    expect(pgn2('check', '--thraeds', '2')).to have_attributes(status: 2, stderr: /Did you mean '--threads'/)
  end

  it 'stops before any work for a file that cannot be opened' do
    expect(pgn2('format', 'good.pgn',
                'absent.pgn').to_a).to eq([2, '', "pgn2: No such file or directory - absent.pgn\n"])
  end

  describe 'check' do
    it 'names each bad game, then counts' do
      expect(pgn2('check', 'good.pgn').to_a).to eq([0, "1 game, 0 bad\n", ''])
      expect(pgn2('check', 'good.pgn', 'mixed.pgn'))
        .to have_attributes(status: 1, stdout: /\Amixed.pgn:19:11: game 2: illegal move 1. e5.*\n4 games, 1 bad\n\z/)
    end

    it 'places errors alike on any number of threads, from compressed standard input' do
      stdin = Zlib.gzip((roster_game('a') * 9999) + bad)
      expect(%w[1 2 7].map { pgn2('check', '--threads', _1, stdin:).stdout }).to all(include(':99999:11: game 10000: '))
    end

    it 'saves bad games as written' do
      pgn2('check', 'mixed.pgn', '--rejects', 'bad.pgn')
      expect(File.read('bad.pgn')).to eq(bad)
    end

    it 'does not take - for the name of a rejects file' do
      expect(pgn2('check', 'mixed.pgn', '--rejects', '-')).to have_attributes(status: 2, stderr: /needs a file/)
    end

    it 'never writes its report or its rejects over an input' do
      expect(%w[-o --rejects].map { pgn2('check', 'mixed.pgn', _1, './mixed.pgn').status }).to eq([2, 2])
      expect(File.read('mixed.pgn')).to include(bad)
    end
  end

  describe 'format' do
    it 'writes export PGN, without the parts that are not wanted' do
      expect(pgn2('format', 'good.pgn').stdout).to eq(roster_game('a', '1. e4 $1 { note } (1. d4) 1-0'))
      expect(pgn2('format', 'good.pgn', '--no-comments', '--no-variations', '--no-annotations').stdout)
        .to eq(roster_game('a', '1. e4 1-0'))
    end

    it 'rewrites its input only if no game would be lost' do
      expect(pgn2('format', 'mixed.pgn', '-o', 'mixed.pgn')).to have_attributes(status: 1, stderr: /unchanged/)
      expect(File.read('mixed.pgn')).to include(bad)
      pgn2('format', 'mixed.pgn', '-o', 'mixed.pgn', '--rejects', 'bad.pgn')
      expect([File.read('mixed.pgn'), File.read('bad.pgn')]).to eq([roster_game('a') + roster_game('b'), bad])
    end

    it 'stops quietly when its pipe closes' do
      File.write('many.pgn', roster_game('a') * 5000)
      Open3.popen3(*CommandLine::PGN2, 'format', 'many.pgn') do |_stdin, stdout, stderr, process|
        stdout.gets
        stdout.close
        expect([stderr.read, process.value.exitstatus]).to eq(['', 0])
      end
    end

    it 'stops quietly on Ctrl-C, and leaves the output file as it was' do
      Open3.popen3(*CommandLine::PGN2, 'format', '-o', 'good.pgn') do |stdin, _stdout, stderr, process|
        stdin.write(roster_game('b') * 5000)
        Process.kill('INT', process.pid)
        expect([stderr.read, process.value.exitstatus]).to eq(['', 130])
      end
      expect([Dir.children('.').sort, events(PGN.read('good.pgn'))]).to eq([%w[good.pgn mixed.pgn], ['a']])
    end
  end
end
