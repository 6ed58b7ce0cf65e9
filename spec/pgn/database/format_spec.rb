# frozen_string_literal: true

# Version 1 was written from the PGN beside it, and then one game was appended in French.
RSpec.describe PGN::Database, 'in format 1' do
  include Databases::Folder

  let(:source) { File.expand_path('../../formats/1.pgn', __dir__) }
  let(:path) { file('games.pgndb', File.binread("#{source}db")) }
  let(:sources) { [source, file('last.pgn', "1. e4 e5 2. Ke2 *\n")] }

  it 'gives back every byte' do
    expect(filtered(path)).to eq("#{File.binread(source)}1. e4 e5 2. Re2 *\n".b)
    expect(PGN.check(path)).to have_attributes(games: 139, bad: 0)
    expect(PGN.read(path).last.uci_moves).to eq(%w[e2e4 e7e5 e1e2])
  end

  it 'finds every position, with its moves', :untyped do
    games = sources.flat_map { PGN.read(_1) }.reject { _1.moves.empty? }
    queries = games.flat_map { |game| game.fen_list.map { |fen| { fen:, variant: game.variant } } }.uniq
    answers = ->(input) { queries.map { |query| [PGN.count(input, **query), PGN.explore(input, **query)] } }
    expect(described_class.open(path, &answers)).to eq(answers.call(sources))
  end

  it 'answers from its columns, material and lines' do
    [{ player: 'reti' }, { tag: { 'WhiteElo' => 2500.. } }, { material: 'KRvKR' }, { where: 'position(promoted)' },
     { where: 'position(eval > 0)' }].each do |criteria|
      expect(PGN.count(path, **criteria)).to eq(PGN.count(sources, **criteria)).and be_positive
    end
  end

  it 'takes more games, and knows those that it has' do
    added = described_class.open(path) { _1.import([*sources, StringIO.new('1. h4 *')], unique: true) }
    expect([added, PGN.check(path).games]).to eq([1, 140])
  end
end
