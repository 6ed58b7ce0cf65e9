# frozen_string_literal: true

module PGN
  module Reports
    # The tree of `pgn2 explore --depth`, in each of its forms. The core grows and prints it.
    class OpeningTree
      DEPTHS = (1..100)
      FORMATS = %i[json pgn].freeze

      # The work of {PGN.explore}.
      def self.call(bulk, depth:, min_games:, to:, **start)
        format = Reports.format(to, FORMATS)
        return bulk.explore(**start) unless depth || min_games || format

        new(bulk, depth: depth || 1, min_games: min_games || 1, **start).public_send(format || :to_a)
      end

      # @return [Hash{Symbol => Integer}] how many games are missing from some of the figures
      attr_reader :left_out

      def initialize(bulk, depth: 1, min_games: 1, fen: nil, moves: nil)
        Arguments.whole_number(depth, DEPTHS, "a whole number from 1 to #{DEPTHS.end}, as depth must be")
        Arguments.at_least(1, min_games, 'min_games')
        @fen = fen
        @moves = moves
        visits = bulk.visits(bulk.fen_after(fen, moves), depth)
        @variant = bulk.variant
        @left_out = %i[elsewhere unfinished unrated].zip(visits.left_out).to_h
        @native = visits.grow([min_games, Reader::LARGEST_LIMIT].min)
      end

      def empty? = @native.empty?

      def table = @native.table

      def json = @native.json << "\n"

      def to_a
        require 'json' unless defined?(::JSON.parse)
        JSON.parse(@native.json, symbolize_names: true, max_nesting: false)
      end

      # @return [String] one game, which starts with the moves that lead to the tree, if they were given
      def pgn
        require 'stringio' unless defined?(::StringIO)
        bare = introduction.to_pgn.sub(/\*\s*\z/) { "#{@native.movetext} *\n" }
        StringIO.new(+'').tap { PGN.format(StringIO.new(bare), _1, max_game_bytes: Float::INFINITY, threads: 1) }.string
      end

      private

      def introduction
        tags = { 'Event' => 'Opening tree' }
        line = Criteria.line(@moves || [])
        root = @native.root&.then { Position.from_native(_1) }
        return Game.from_position(root, tags:) if root && (line.empty? || root.chess960?)

        start = Position.from_fen(Criteria.fen_after(@fen, nil, @variant), variant: @variant)
        line.reduce(Game.from_position(start, tags:), :push)
      end
    end
  end
end
