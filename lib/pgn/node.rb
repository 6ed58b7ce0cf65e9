# frozen_string_literal: true

require_relative 'node/annotations'
require_relative 'node/editing'
require_relative 'node/picture'
require_relative 'node/storage'

module PGN
  # A position in a game's tree, reached by {#move} from {#parent}. {Game#root} gives the first.
  #
  # A node is a live view of `Game#moves`: its edits change those arrays, and it follows its move through any
  # edit of them. Once the move has left the game, its methods raise {DetachedNodeError}.
  class Node
    include Annotations
    include Editing
    include JSONForm
    include Picture
    include Storage

    PATTERN_KEYS = %i[move notation san uci ply move_number position parent children variations comment text nags
                      clock elapsed eval arrows highlights game]
                   .to_h { |key| [key, key] }.merge(root: :root?, leaf: :leaf?, main_line: :main_line?).freeze
    private_constant :PATTERN_KEYS

    # @api private
    def initialize(place)
      @place = place
    end

    # @return [Game]
    def game = @place.tree.game

    def root? = place.move.nil?

    # Whether no move follows.
    def leaf? = place.first_child.nil?

    # @return [MoveText, nil] the move that leads here
    def move = place.move&.tap { @place.tree.hand_out_moves }

    def notation = place.move&.notation&.tap { @place.tree.hand_out_notations }

    # @return [Array<MoveText>] the array that holds the move; for the root, the main line
    def line = place.line.moves.tap { @place.tree.hand_out_moves }

    # @return [Integer] the move's index in {#line}; for the root, -1
    def index = place.index

    # @return [Node, nil]
    def parent = place.parent&.node
    alias previous parent

    # @return [Node, nil] the first child
    def next = place.first_child&.node

    # @return [Node] the end of the line along first children, which for a leaf is itself
    def last
      here = place
      here = here.first_child while here.first_child
      here.node
    end

    # @return [Array<Node>] the next move of this line, then the first of each variation on it
    def children = place.children.map(&:node)

    # @return [Array<Node>] all children but the first
    def variations = children.drop(1)

    # @return [Node, nil] one of the {#children}; a negative index counts from the last
    def [](index)
      raise WrongTypeError, "an index must be an Integer, not #{index.class}" unless index.is_a?(Integer)
      return children.reverse.find.with_index { |_, rank| rank == ~index } if index.negative?

      place.child_at(index)&.node
    end

    # @param move [String, MoveText] in any spelling
    # @return [Node, nil] the first child that plays it
    def child(move) = playable { find_child(place, Arguments.move(move) { place.native }) }&.node

    # The nodes along first children, without this one.
    # @return [Enumerator, Node] an Enumerator without a block
    def main_line
      here = place
      return to_enum(:main_line) unless block_given?

      yield here.node while here.found? && (here = here.first_child)
      self
    end

    # Every node below this one, depth first. The block may edit the tree.
    # @return [Enumerator, Node] an Enumerator without a block
    def each_node
      here = place
      return to_enum(:each_node) unless block_given?

      here.each_below { |below| yield below.node }
      self
    end

    # Whether this node is on the game's main line.
    def main_line? = place.line.fork.nil?

    # Replayed on first use, and again only when a move that leads here changes.
    # @return [Position]
    # @raise [IllegalMoveError]
    def position = place.position

    # @return [Integer] half-moves from the root
    def ply = place.ply

    # @return [Array<String>] the notations that lead here
    def path = place.path.map(&:to_s).tap { @place.tree.hand_out_notations }

    # @return [String, nil] the move in UCI
    def uci = root? ? nil : Native::Line.ucis(place.native_before, [@place.move]).first

    # @return [String, nil] the move in canonical SAN, however the game spells it
    def san = root? ? nil : place.native_before.san(uci)

    # @return [Integer, nil] the number that PGN gives the move: 1 for both `1. e4` and `1... e5`
    def move_number
      return if root?

      start = game.__send__(:first_board)
      start.fullmove + ((start.player == :white ? ply - 1 : ply) / 2)
    end

    # @return [Game] a copy of all that follows, which starts from this position with this node's comment
    def to_game = root? ? game.dup : Tree::Split.new(game).subtree(self, place)

    # For `case node in { san: 'e4', clock: ..10 }`. What needs a legal line does not match after an illegal move.
    # @return [Hash{Symbol => Object}]
    def deconstruct_keys(keys) = Pattern.answers(self, PATTERN_KEYS, keys)

    # The position and the move, without the rest of the game. What needs a legal line is `nil` after an illegal move.
    # @return [Hash{String => Object}] `ply`, `notation`, `san`, `uci`, `fen`, `comment` and `nags`
    def as_json(_options = nil)
      { 'ply' => ply, 'notation' => place.move&.to_s.dup, 'san' => playable { san }, 'uci' => playable { uci },
        'fen' => playable { place.native.fen }, 'comment' => comment.dup, 'nags' => nags.dup }
    end

    # Whether both stand for the same move of the same game.
    def ==(other)
      return false unless other.is_a?(Node) && game.equal?(other.game)

      # A game that is frozen in depth makes new places for each walk.
      theirs = other.hint
      @place.equal?(theirs) || (!@place.tree.equal?(theirs.tree) && @place.move.equal?(theirs.move))
    end
    alias eql? ==

    def hash = (@place.move || game).object_id.hash

    def inspect = "#<PGN::Node #{summary}>"

    protected

    def hint = @place

    private

    def place = @place.frozen? ? @place.thawed : @place.locate

    def editable_place
      @place.tree.refuse_if_frozen
      place
    end

    def summary
      root? ? 'root' : "#{@place.move} at ply #{ply}"
    rescue DetachedNodeError
      "#{@place.move} (detached)"
    end

    # Where there is no position or no such move, only the spelling is left to go by.
    def find_child(parent, notation)
      native = playable { parent.native }
      wanted = identify(native, notation)
      parent.to_enum(:each_child).find { |child| identify(native, Arguments.move(child.move)) == wanted }
    end

    def identify(native, notation)
      playable { native&.uci(notation) } || [Native::Vocabulary.spelling_key(notation)]
    end

    def playable
      yield
    rescue IllegalMoveError, InvalidPositionError
      nil
    end
  end
end
