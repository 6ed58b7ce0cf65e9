# frozen_string_literal: true

require 'yaml'

RSpec.describe PGN::Game do
  let(:after_e4) { 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1' }

  it 'keeps the MoveTexts that it is given, and spells castling O-O' do
    given = PGN::MoveText.new('0-0')
    moves = described_class.new([given, '0-0-0']).moves
    expect(moves).to eq(%w[O-O O-O-O]).and start_with(be(given))
  end

  it 'replays the same whether or not its moves were built' do
    [parse_one('1. e4 (1. d4) *'), described_class.new(%w[e4])].each do |game|
      expect(game.fen_list).to eq([PGN::FEN::INITIAL, after_e4]).and eq(game.each_position.map(&:fen))
      expect([game.uci_moves, game.current_position.fen]).to eq([['e2e4'], after_e4])
    end
  end

  it 'yields the positions before an illegal move, then names it' do
    seen = []
    expect { parse_one('1. e4 e4 *').each_position { seen << _1 } }
      .to raise_error(PGN::IllegalMoveError, /illegal move 1\.\.\. e4.*#{after_e4}/)
    expect(seen.size).to eq(2)
  end

  it 'pushes canonical SAN, and pops it' do
    game = described_class.new(%w[f3 e5 g4])
    expect(game.push('d8h4').moves.last).to eq('Qh4#')
    expect([game.pop, game.positions.size, described_class.new([]).pop]).to eq(['Qh4#', 4, nil])
    expect { game.push('Qh5') }.to raise_error(ArgumentError, /illegal move/)
    expect(game.moves.size).to eq(3)
  end

  it 'notices a notation changed in place, and a changed FEN tag' do
    game = parse_one('1. e4 *')
    expect(game.positions.last).to be(game.positions.last)
    game.moves.first.notation.replace('e3')
    game.tags['FEN'] = '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1'
    expect(game.positions.map(&:fen)).to eq([game.initial_fen, '4k3/8/8/8/8/4P3/8/4K3 b - - 0 1'])
  end

  it 'names a starting position that cannot be played' do
    expect { described_class.new([], { 'FEN' => '8/8/8/8/8/8/8/8 w - - 0 1' }).positions }
      .to raise_error(PGN::InvalidPositionError, /no king/)
  end

  it 'works when frozen' do
    game = parse_one('[A "1"] 1. e4 *').freeze
    expect([game.moves, game.tags, game.current_position.fen]).to eq([['e4'], { 'A' => '1' }, after_e4])
  end

  describe 'copies' do
    let(:game) { PGN.read(Games::SAMPLES).first }

    { Marshal: ->(game) { Marshal.load(Marshal.dump(game)) }, YAML: ->(game) { YAML.unsafe_load(game.to_yaml) },
      dup: :dup.to_proc }.each do |way, copier|
      it "by #{way} are whole and apart" do
        written = game.to_pgn
        copy = copier.call(game)
        expect([copy.to_pgn, copy.pgn, copy.location,
                copy.fen_list]).to eq([written, game.pgn, game.location, game.fen_list])
        copy.pop
        copy.moves[5].variations.clear
        copy.tags['Event'] << '!'
        expect(game.to_pgn).to eq(written)
      end
    end

    it 'opens stored format 1' do
      stored = <<~YAML
        --- !ruby/object:PGN::Game
        { format: 1, tags: { A: '1' }, result: 1-0, comment: hi, pgn: , location: [a.pgn, 1, 1],
          lines: [[[e4, ['!'], best, null, [1]]], [[d4, null, null, or, []]]] }
      YAML
      expect(YAML.unsafe_load(stored).to_pgn).to eq(%([A "1"]\n\n{ hi } 1. e4 ! { best } ({ or } 1. d4) 1-0\n))
    end
  end

  it "ends each of the corpus's games where pgn-extract does", :corpus, :untyped do
    paths = %w[lichess twic].map { corpus("games/#{_1}.pgn") }
    peer = pgn_extract('-F', '-C', '-w1000', *paths).first.scan(/\{ "?([^{}"]+?)"? \}/).flatten
    games = paths.flat_map { PGN.read(_1) }
    expect(games.size).to eq(1548)
    expect(games.reject { _1.moves.empty? }.map { _1.fen_list.last }).to eq(peer - [PGN::FEN::INITIAL])
  end

  it 'reads every other file of the corpus', :corpus do
    errors = []
    games = Dir[corpus('games/*.pgn')].flat_map { PGN.read(_1, validate: true, on_error: errors.method(:push)) }
    expect([games.size, errors.map(&:message)]).to eq([1566, []])
    expect(PGN.read(corpus('games/cutechess-fischerrandom.pgn')).first.uci_moves[17]).to eq('e8g8')
  end
end
