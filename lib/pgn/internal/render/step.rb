# frozen_string_literal: true

module PGN
  module Render
    # A position, with the move that led to it and what is written beside that move.
    #
    # Unlike a {Node} it never looks back at its game, so a step costs the same however deep it lies.
    class Step
      # What Scid and ChessPad write to ask for a diagram in print.
      DIAGRAM_NAGS = [201, 220, 221].freeze
      # What ChessBase writes in the comment.
      DIAGRAM_SIGN = /\[#\]|\[%diagram\b|\A(?:Diagram ?)?#\z|\ADiagram #/

      attr_reader :position, :comment, :move, :before

      # The start takes its text and marks from the game's comment.
      def self.start(game) = new(game.__send__(:first_board), game.comment)

      def self.of(node)
        node.root? ? start(node.game) : new(node.position, node.comment, node.move, node.parent.position)
      end

      # The start, and a step for each move of the main line, or of its first `plies`.
      def self.main_line(game, plies = nil)
        moves = Arguments.moves_of(game)
        plies = moves.size if plies.nil?
        Arguments.whole_number(plies, 0..moves.size, "a ply of this game: one from 0 to #{moves.size}")
        start(game).line(moves.first(plies))
      end

      def initialize(position, comment, move = nil, before = nil)
        @position = position
        @comment = comment
        @move = move
        @before = before
      end

      # @raise [IllegalMoveError]
      def after(move) = Step.new(position.move(move), move.comment, move, position)

      # This step, and one for each of the moves.
      def line(moves) = moves.each_with_object([self]) { |move, steps| steps << steps.last.after(MoveText.wrap(move)) }

      def notation = @move && Text.utf8(@move.to_s)

      def nags = Array(@move&.annotation).filter_map { |word| Tree::Nag.number(word) }.uniq

      def glyphs = Caption.glyphs(nags - DIAGRAM_NAGS)

      # Whether the author asks for a diagram here.
      def diagram?
        nags.intersect?(DIAGRAM_NAGS) ||
          [@comment, @move&.starting_comment].any? { _1 && Text.utf8(_1).match?(DIAGRAM_SIGN) }
      end

      # Such as "12... Nf6!? ±", or nil at the start.
      def label = @move && "#{@before.fullmove}#{@before.player == :white ? '.' : '...'} #{notation}#{glyphs}"

      # Where the move came from and went.
      def squares = @move ? LastMove.squares(@before.describe(@move), position) : []

      def text = Tree::Commands.prose(@comment)
      def starting_text = Tree::Commands.prose(@move&.starting_comment)
      def clock = Tree::Commands.clock(@comment)
      def score = Tree::Commands.score(@comment, @move) { position.player }
      def arrows = Tree::Commands.marks(@comment, 'cal')
      def highlights = Tree::Commands.marks(@comment, 'csl')
    end
  end
end
