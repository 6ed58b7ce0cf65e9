# frozen_string_literal: true

require 'zlib'

RSpec.describe 'pgn2 import' do
  include CommandLine
  include Databases::Folder

  let(:path) { file('games.pgndb') }
  let(:source) { Games::SAMPLES }

  it 'makes a file, adds to it and replaces it' do
    expect(pgn2('import', source, '-o', path, '--player', 'anderssen').to_a).to eq([0, "2 games in #{path}\n", ''])
    expect(pgn2('import', source, '-o', path, '--append', '--unique').to_a)
      .to eq([0, "3 games added to #{path}, which has 5\n", ''])
    expect(pgn2('import', '-o', path, stdin: '1. e4 *').stdout).to eq("1 game in #{path}, in place of what it held\n")
  end

  it 'reports a bad game, saves it and leaves it out' do
    run = pgn2('import', '-o', path, '--rejects', file('bad.pgn'), stdin: "1. e4 *\n\n1. e5 *\n\n1. d4 *\n")
    expect(run.to_a).to match([1, "2 games in #{path}\n", /game 2: illegal move 1. e5/])
    expect([File.read(file('bad.pgn')), pgn2('filter', path).stdout]).to eq(["1. e5 *\n\n", "1. e4 *\n\n1. d4 *\n"])
  end

  context 'with a database' do
    before { pgn2('import', source, '-o', path) }

    [%w[check], %w[filter], %w[filter --games 2,4], %w[format --add eco], %w[dedupe], %w[sort --by -White], %w[count],
     %w[stats], %w[explore --moves e4], %w[export --to fen], %w[merge], %w[split], %w[count --player andersen],
     %w[count --tag Evnt=a], %w[count --unique-by Sight], %w[annotate --depth 1 --games 1]].each do |command|
      it "gives #{command.join(' ')} what the games themselves give" do
        expect(pgn2(*command, path)).to eq(pgn2(*command, source))
      end
    end

    it 'gives book build the same games' do
      [path, source].each_with_index do |input, index|
        pgn2('book', 'build', input, '-o', file("#{index}.bin"), '--min-games=1')
      end
      expect(File.binread(file('0.bin'))).to eq(File.binread(file('1.bin'))).and(satisfy { !_1.empty? })
    end

    it 'reads it from standard input if that is the file itself' do
      expect(IO.popen([*CommandLine::PGN2, 'count', { in: path }], &:read)).to eq("5\n")
    end

    it 'answers the same with no accelerator' do
      arguments = ['explore', path, '--moves', 'e4', '--since', '1852']
      expect(IO.popen([{ 'PGN2_PLAIN' => '1' }, *CommandLine::PGN2, *arguments], &:read)).to eq(pgn2(*arguments).stdout)
    end

    it 'rewrites it from itself' do
      expect(pgn2('import', path, '-o', path, '--player', 'morphy').status).to eq(0)
      expect(pgn2('filter', path).stdout).to eq(pgn2('filter', source, '--player', 'morphy').stdout)
    end

    it 'loses no file to a wrong call' do
      bare = file('bare', File.binread(path))
      games = file('games', File.binread(source))
      calls = [%W[import #{source}], %W[import #{games} -o #{games}], %W[import #{source} -o #{games} --append],
               %W[import #{path} -o #{path} --append], %W[import #{path} -o #{path} --player nobody],
               %W[import #{source} -o #{file('a.pgn')}], %W[import #{source} -o #{path}.gz],
               %W[import #{source} -o /dev/null], %W[filter #{source} -o #{path}], %W[filter #{bare} -o #{bare}],
               %W[filter #{source} -o #{bare} --append]]
      calls.each do |call|
        expect { expect(pgn2(*call).status).to be_positive, call.join(' ') }
          .not_to(change { Dir.children(folder).to_h { [_1, File.binread(file(_1))] } })
      end
    end

    it 'names a file that is packed or damaged' do
      expect(pgn2('count', file('games.pgndb.gz', Zlib.gzip(File.binread(path)))).stderr).to include('not packed')
      File.binwrite(path, 'damage', 500)
      expect(pgn2('filter', path).to_a).to match([1, '', /games.pgndb: the database is damaged between bytes/])
    end

    it 'says which games damage has lost, so that the others can be saved' do
      pgn2('import', '-o', path, '--append', stdin: '1. e4 *')
      File.binwrite(path, 'damage', 500)
      expect(pgn2('check', path).to_a).to match([1, '', /games 1-5 are lost/])
      pgn2('import', path, '--games', '1-5', '--invert', '-o', file('saved.pgndb'))
      expect(pgn2('filter', file('saved.pgndb')).stdout).to eq("1. e4 *\n")
    end

    it 'mends a file whose index is damaged' do
      File.binwrite(path, 'damage', File.size(path) - 700)
      expect(pgn2('check', path).stderr).to include('its games are whole')
      pgn2('import', path, '-o', path)
      expect(pgn2('check', path).to_a).to eq([0, "5 games, 0 bad\n", ''])
    end

    it 'warns of bytes after its end' do
      File.write(path, '1. e4 *', mode: 'a')
      expect(pgn2('check', path).to_a).to match([0, "5 games, 0 bad\n", /7 bytes follow the end of the database/])
    end

    it 'is not emptied by an import that finds no game' do
      ['', '<html>404 Not Found</html>', File.binread(path)].each do |stdin|
        expect { expect(pgn2('import', '-o', path, stdin:).to_a).to match([2, '', /would leave .* empty/]) }
          .not_to(change { File.binread(path) })
      end
    end

    it 'adds nothing to a file that was cut to nothing' do
      File.truncate(path, 0)
      expect(pgn2('import', source, '-o', path, '--append').to_a).to match([1, '', /cut short/])
    end
  end
end
