# frozen_string_literal: true

# A game tree as plain lists of children, edited in the most obvious way, to check PGN::Node against.
class ModelTree
  attr_reader :notation, :position, :parent, :children
  attr_accessor :comment, :starting_comment, :nags, :clock, :node

  def initialize(position, notation = nil, parent = nil)
    @position = position
    @notation = notation
    @parent = parent
    @children = []
    @nags = []
  end

  def below = children.flat_map { |child| [child, *child.below] }
  def main_line = children.empty? ? [] : [children.first, *children.first.main_line]
  def path = parent ? [*parent.path, notation] : []
  def rank = parent.children.index(self)

  # @return [Array<ModelTree>] the new line
  def add(moves)
    last = self
    moves.map { |move| last = ModelTree.new(last.position.move(move), move, last).tap { |new| last.children << new } }
  end

  def play(moves)
    moves.inject(self) { |last, move| last.children.find { |child| child.notation == move } || last.add([move]).first }
  end

  def promote = rank > 1 ? move_to(rank - 1) : self
  def demote = move_to([rank + 1, parent.children.size - 1].min)
  def promote_to_main = move_to(0)
  def demote_to_last = move_to(parent.children.size - 1)
  def delete = parent.tap { parent.children.delete(self) }

  private

  def move_to(rank)
    parent.children.insert(rank, parent.children.delete(self))
    self
  end
end
