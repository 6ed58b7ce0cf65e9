# frozen_string_literal: true

RSpec.describe PGN::Node, 'under random edits', :untyped do
  include Trees

  attr_reader :game, :model, :random

  def pick(list) = list.sample(random:)

  # Few candidates, so that moves are often played twice.
  def random_moves(from)
    position = from.position
    Array.new(random.rand(1..3)) do
      move = pick(position.legal_moves.first(5))
      position.san(move).tap { position = position.move(move) }
    end
  end

  def edit(target)
    edits = %i[add add play annotate]
    edits += %i[reorder reorder reorder nest cut delete] if target.parent
    send(model.below.size > 14 && target.parent ? :delete : pick(edits), target)
  end

  def add(target)
    moves = random_moves(target)
    main = target.children.empty? || random.rand(2).zero?
    added = target.add(moves).first
    added.promote_to_main if main
    added.node = main ? target.node.add_main_variation(moves) : target.node.add_variation(moves)
  end

  def play(target)
    moves = random_moves(target)
    expect(target.node.play(moves).path).to eq(target.play(moves).path)
  end

  def annotate(target)
    return unless target.parent

    label = "note#{random.rand(10**9)}"
    target.node.text = target.comment = label
    target.node.clock = target.clock = random.rand(100_000) / 10.0
    target.node.nags = target.nags = [random.rand(1..20)]
    target.node.starting_comment = target.starting_comment = "before-#{label}" if random.rand(2).zero?
  end

  def reorder(target)
    edit = pick(%i[promote demote promote_to_main demote_to_last])
    expect(target.node.public_send(edit)).to be(target.public_send(edit).node)
  end

  def delete(target)
    expect(target.node.delete).to be(target.delete.node)
    expect_detached(target)
  end

  # Turns `(A) (B)` into `(A (B))` in the arrays, which changes nothing in the model.
  def nest(target)
    lines = target.parent.children.first.node.move.variations
    return if lines.size < 2

    slot = random.rand(lines.size - 1)
    lines[slot].first.variations << lines.delete_at(slot + 1)
  end

  # Ends a line in the arrays, behind the nodes' back.
  def cut(target)
    first = target.parent.children.first
    first.node.line.slice!(first.node.index..)
    target.parent.children.clear
    expect_detached(target)
  end

  def expect_detached(target)
    expect { pick([target, *target.below]).node.notation }.to raise_error(PGN::DetachedNodeError)
  end

  def view(node)
    [node.path, node.position.fen, node.children.size, node.text, node.clock, node.nags, node.starting_comment]
  end

  def model_view(target)
    [target.path, target.position.fen, target.children.size, target.comment, target.clock, target.nags,
     target.starting_comment]
  end

  def check_nodes(targets)
    held = targets.select(&:node).shuffle(random:)
    expect(held.map { |target| view(target.node) }).to eq(held.map { |target| model_view(target) })
    nodes = game.root.each_node.to_a
    targets.zip(nodes) { |target, node| target.node ||= node }
    expect(nodes).to eq(targets.map(&:node))
  end

  def check_game
    expect(game.moves.map(&:notation)).to eq(model.main_line.map(&:notation))
    expect(game.positions.map(&:fen)).to eq([model, *model.main_line].map { |target| target.position.fen })
  end

  def check_reread(reread, targets)
    nodes = reread.root.each_node.to_a
    expect(nodes.map { |node| [node.path, node.clock, node.nags, node.text&.[](/\Anote\d+/)] })
      .to eq(targets.map { |target| [target.path, target.clock, target.nags, target.comment] })
  end

  # One in the middle of a line reads back as the end of the comment before it.
  def check_starting_comments(reread, targets)
    written = [reread.comment, *reread.root.each_node.map { |node| [node.text, node.starting_comment] }].join(' ')
    expect(written.scan(/before-note\d+/).sort).to eq(targets.filter_map(&:starting_comment).sort)
  end

  3.times do |seed|
    it "agrees with a plain tree after each of 1,000 edits (seed #{seed})" do
      @random = Random.new(seed)
      @game = PGN::Game.new([])
      @model = ModelTree.new(PGN::Position.start)
      model.node = game.root
      1000.times do
        edit(pick([model, *model.below]))
        check_nodes(model.below)
        check_game
        reread = PGN.parse(game.to_pgn).first
        check_reread(reread, model.below)
        check_starting_comments(reread, model.below)
      end
    end
  end
end
