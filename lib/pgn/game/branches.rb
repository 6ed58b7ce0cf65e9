# frozen_string_literal: true

module PGN
  # Its nodes, its lines, and its stored form.
  class Game
    # The game as a tree of moves.
    module Branches
      # @return [Node] the starting position, from which every line can be reached and edited
      def root
        return @root if @root && !@root.frozen? # Freezing in depth stops its caches.
        return Tree.new(self).root.node if frozen?

        CacheLock.hold { @root && !@root.frozen? ? @root : @root = Tree.new(self).root.node }
      end

      # @return [Array<Game>] a new game for each path from the root to a leaf, the main line first
      def lines = each_line.to_a

      # Yields the {#lines} one at a time.
      # @return [Enumerator, Game] an Enumerator without a block
      def each_line(&)
        return to_enum(:each_line) unless block_given?

        Tree::Split.new(self).each(&)
        self
      end

      # @param position [Position, FEN, String] the two counters are ignored
      # @return [Array<Node>] every node with that position, depth first, the root included
      def nodes_at(position) = Tree::Positions.new(root).nodes_at(position)

      # @return [Array<Array<Node>>] the groups of nodes that reach one position by different paths
      def transpositions = Tree::Positions.new(root).transpositions

      # @return [Hash] the tags and the whole tree, ready for JSON. {Game.from_h} reverses it.
      def to_h = Tree::HashWriter.call(self)
    end
    private_constant :Branches

    include Branches

    # The reverse of {#to_h}. Keys may be strings or symbols.
    # @return [Game]
    # @raise [ArgumentError] naming the entry that is wrong
    def self.from_h(hash) = Tree::HashReader.new(hash).game(self)
  end
end
