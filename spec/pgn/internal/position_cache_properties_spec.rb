# frozen_string_literal: true

# Only a few nodes are looked at between edits, so that the others fall behind.
RSpec.describe PGN::Game, 'positions under random edits', :untyped do
  attr_reader :game, :random

  let(:starts) { [PGN::FEN::INITIAL, PGN::FEN::INITIAL.sub('RNBQKBNR', '1NBQKBNR').sub('KQ', 'K')] }

  def pick(list) = list.sample(random:)

  # Most of these stay legal whatever is played before them.
  def quiet_move(ply)
    rank = ply.even? ? 3 : 6
    pick(['--', '--', *('a'..'h').map { "#{_1}#{rank}" }])
  end

  def outcome
    yield.fen
  rescue PGN::IllegalMoveError
    :illegal
  end

  def replayed(path) = outcome { path.inject(PGN::Position.from_fen(game.initial_fen), :move) }

  def deface(position) = position.board.update('h1', nil)

  context 'when only the gem edits the moves' do
    attr_reader :model

    # The model's own positions are not used.
    let(:anywhere) { Class.new { def move(_) = self }.new }

    def grow(target)
      moves = Array.new(random.rand(1..4)) { quiet_move(target.path.size + _1) }
      added = target.add(moves)
      added.first.promote_to_main
      node = target.node.add_main_variation(moves)
      added.each { |each| node = (each.node = node).next }
    end

    def edit(target)
      case target.parent ? random.rand(12) : 0
      when 0..2 then grow(target)
      when 3 then game.tags['FEN'] = pick(starts)
      when 4 then outcome { target.node.position.tap { deface(_1) } }
      when 5 then [target.node, target].each(&:delete) if model.below.size > 25
      else pick(%i[promote demote promote_to_main demote_to_last]).then { [target.node, target].each(&_1) }
      end
    end

    def check(target)
      node = target.node
      main = [model, *model.main_line].include?(target)
      expect([outcome { node.position }, node.ply, node.parent, node.main_line?])
        .to eq([replayed(target.path), target.path.size, target.parent&.node, main])
    end

    4.times do |seed|
      it "equal a fresh replay (seed #{seed})" do
        @random = Random.new(seed)
        @game = described_class.new([], { 'FEN' => starts.first })
        @model = ModelTree.new(anywhere).tap { _1.node = game.root }
        game.moves if seed == 3 # With the checks on.
        1000.times do
          edit(pick([model, *model.below]))
          random.rand(3).times { check(pick([model, *model.below])) }
          next unless random.rand(3).zero?

          expect(outcome { game.current_position }).to eq(replayed(model.main_line.map(&:notation)))
        end
        expect(game.root.each_node.to_a).to eq(model.below.map(&:node))
      end
    end
  end

  context 'when the caller edits them too' do
    # Each move with its array, its index and the notations that lead to it, from the arrays alone.
    def spots(line = game.moves, before = [])
      line.each_with_index.flat_map do |move, index|
        path = before + line.first(index).map(&:to_s)
        [[move, line, index, path + [move.to_s]], *move.variations.flat_map { spots(_1, path) }]
      end
    end

    def new_line(ply) = Array.new(random.rand(1..3)) { PGN::MoveText.new(+quiet_move(ply + _1)) }

    def edit_move(move, ply)
      case random.rand(7)
      when 0 then move.notation.replace(quiet_move(ply))
      when 1 then move.notation = +quiet_move(ply)
      when 2 then move.variations.reverse!
      else move.variations << new_line(ply)
      end
    end

    def edit_line(line, index, ply)
      case random.rand(4)
      when 0 then line[index] = new_line(ply).first
      when 1 then line.slice!((index + 1)..)
      when 2 then line.insert(index, new_line(ply).first, new_line(ply + 1).first)
      else line[index, 3] = line[index, 3].reverse
      end
    end

    def edit_by_hand(move, line, index, path)
      random.rand(3).zero? ? edit_line(line, index, path.size - 1) : edit_move(move, path.size - 1)
    end

    def edit_game
      case random.rand(5)
      when 0 then game.pop
      when 1 then outcome { game.push('--').current_position }
      when 2 then game.moves = game.moves.dup
      when 3 then game.tags['FEN'].replace(pick(starts))
      else outcome { game.current_position.tap { deface(_1) } }
      end
    end

    def edit(all, nodes)
      node = nodes[pick(all)&.first]
      return game.moves.concat(new_line(game.moves.size)) if all.size < 4
      return node&.delete if all.size > 30

      pick([-> { edit_by_hand(*pick(all)) }, -> { edit_game }, -> { node&.promote_to_main }, -> { node&.demote }]).call
    end

    3.times do |seed|
      it "equal a fresh replay (seed #{seed})" do
        @random = Random.new(seed)
        @game = described_class.new([], { 'FEN' => +starts.first })
        nodes = {}.compare_by_identity
        1500.times do
          edit(spots, nodes)
          game.root.each_node { nodes[_1.move] ||= _1 } if random.rand(8).zero?
          spots.sample(2, random:).each do |move, _, index, path|
            next unless (node = nodes[move])

            expect([outcome { node.position }, node.index, node.path]).to eq([replayed(path), index, path])
          end
          expect(outcome { game.current_position }).to eq(replayed(game.moves.map(&:to_s))) if random.rand(2).zero?
        end
      end
    end
  end
end
