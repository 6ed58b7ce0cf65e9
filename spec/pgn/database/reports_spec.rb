# frozen_string_literal: true

RSpec.describe 'The reports from a database file' do
  include Databases::Folder

  let(:games) do
    tagged_game('Club', '1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0', White: 'Hübner', BlackElo: 1900) +
      tagged_game('Club', '1. e4 { [%eval 0.2] } (1. d4) f5 { [%eval 2.5] } 0-1', Black: 'Hübner', Date: '2001.02.03') +
      tagged_game('Club', '1. Nf3 Nc6 2. e4 e5 *', Round: 2) +
      tagged_game('Club', '1-0', White: 'Hübner', Black: 'BYE') +
      tagged_game('Study', '1. Kb2 1/2-1/2', White: 'Hübner', FEN: '7k/8/8/8/8/8/P7/K7 w - - 0 1')
  end
  let(:path) { file('games.pgn', games) }
  let(:database) { file('games.pgndb').tap { pgn2('import', path, '-o', _1) } }

  {
    'explore --depth 8' => 'Wayward Queen', 'explore --depth 8 --to pgn --white hubner' => 'performance 2700',
    'explore --depth 2 --moves e4 --limit 2 --json' => '"f5"', 'stats --player hubner' => 'As Black',
    'review --depth 3' => '3... Nf6', 'review --depth 3 --black hubner --json' => '"worst_ply": 2',
    'puzzles --depth 3' => '4. Qxf7#', 'deviations --player hubner --repertoire' => '1... f5',
    'standings' => 'Byes', 'standings --event club --to csv' => 'against_3'
  }.each do |command, sign|
    it "gives the same for #{command} as from PGN" do
      from_pgn, from_database = [path, database].map do |input|
        repertoire = file('repertoire.pgn', '1. e4 c5 *') if command.end_with?('--repertoire')
        pgn2(*command.split, *repertoire, input).to_a.map { _1.to_s.gsub(input, 'INPUT') }
      end
      expect(from_database).to eq(from_pgn).and match(['0', include(sign), anything])
    end
  end

  it 'takes an open database, as the games and as the repertoire' do
    PGN::Database.open(database) do |stored|
      expect(PGN.standings(stored)).to eq(PGN.standings(path))
      expect(stored.explore(depth: 5)).to eq(PGN.explore(path, depth: 5))
      expect(stored.stats(player: 'hubner')).to eq(PGN.stats(path, player: 'hubner'))
      expect(PGN.deviations(StringIO.new(%([Black "Me"]\n\n1. e4 c5 *)), repertoire: stored, player: 'me')[:gaps])
        .to match([include(move: '1... c5', repertoire: %w[e5 f5])])
    end
  end

  it 'gives the same tree, results and standings for real games', :corpus, :untyped do
    twic = corpus('games/twic.pgn')
    pgn2('import', twic, '-o', stored = file('twic.pgndb'))
    [%w[explore --depth 20], %w[stats --player rapport], %w[standings]].each do |command|
      expect(pgn2(*command, stored)).to eq(pgn2(*command, twic)).and have_attributes(status: 0, stdout: /Perf/)
    end
  end
end
