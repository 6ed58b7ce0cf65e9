# frozen_string_literal: true

module PGN
  module Reports
    # The positions of every line of some games, each with the moves that are prepared there.
    class Repertoire
      # `node` is where the repertoire first has the position. `moves` are in SAN, the main one first.
      Entry = Struct.new(:node, :moves) do
        def chapter = %w[ChapterName Event].map { Labels.tag(node.game, _1) }.find { _1 != Labels::UNKNOWN }

        # @return [String] the moves that lead here, with their numbers
        def line
          nodes = Enumerator.produce(node, &:parent).take_while { !_1.root? }.reverse
          MoveList.numbered(node.game.starting_position, nodes.map(&:uci))
        end
      end

      # @param source [Game, String, IO, Array] games, or where to read them
      def self.from(source, **reading)
        parts = source.is_a?(Array) ? source : [source]
        new(parts.flat_map { |part| part.is_a?(Game) ? [part] : PGN.read(part, validate: true, **reading) })
      end

      def initialize(chapters)
        @entries = Sides::COLORS.to_h { |color| [color, {}] }
        chapters.each { |chapter| add(chapter) }
        raise InvalidArgumentError, 'the repertoire has no moves' if @entries.values.all?(&:empty?)
      end

      # @return [Entry, nil] what a player of this color has prepared
      def entry(color, position) = @entries[color][key(position)]

      private

      def key(position) = [position.variant, position.native.key]

      def add(chapter)
        return if chapter.root.leaf?

        # Lichess notes which side a study's chapter is seen from.
        side = Labels.tag(chapter, 'Orientation').downcase.to_sym
        @entries.values_at(*(@entries.key?(side) ? [side] : Sides::COLORS)).each do |entries|
          [chapter.root, *chapter.root.each_node].each { |node| enter(entries, node) }
        end
      end

      def enter(entries, node)
        entry = entries[key(node.position)] ||= Entry.new(node, [])
        entry.moves |= node.children.reject { _1.uci == Evaluations::NULL_MOVE }.map(&:san)
      end
    end
  end
end
