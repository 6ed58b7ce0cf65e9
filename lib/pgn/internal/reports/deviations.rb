# frozen_string_literal: true

module PGN
  module Reports
    # Where a player's games left a {Repertoire}.
    class Deviations
      NOWHERE = { ply: nil, move: nil, left_by: nil, repertoire: [].freeze, fen: nil, chapter: nil }.freeze

      # The work of {PGN.deviations}.
      def self.call(sources, repertoire:, **options)
        games = Games.new(sources, **options)
        report = new(Sides.new(games.query)) { Repertoire.from(repertoire, **options.slice(:on_warning)) }
        games.each { |game| report.add(game) }
        report.to_h
      end

      # @yieldreturn [Repertoire] which is read only for a right call
      def initialize(sides)
        raise InvalidArgumentError, 'name the player whose repertoire it is' unless sides.named?

        @sides = sides
        @repertoire = yield
        @games = []
        @gaps = {}
        @left_out = { without_moves: 0, both_sides_match: 0, never_in_repertoire: 0 }
      end

      def add(game)
        return @left_out[:without_moves] += 1 if game.uci_moves.empty?

        color, other = @sides.of(game)
        return @left_out[:both_sides_match] += 1 if other

        positions = game.positions
        # The last position counts, so that another move order is no deviation.
        ply = color && positions.rindex { |position| @repertoire.entry(color, position) }
        return @left_out[:never_in_repertoire] += 1 unless ply

        players = Sides::COLORS.to_h { |side| [side, Labels.player(game, side)] }
        @games << { **Labels.place(game), **players, color: color.name, **outcome(game, color, positions[ply], ply) }
      end

      def to_h
        gaps = @gaps.values.sort_by.with_index { |gap, index| [-gap[:games], index] }
        { games: @games, gaps:, left_out: @left_out }
      end

      private

      # @param position [Position] the game's last in the repertoire, which comes after `ply`
      def outcome(game, color, position, ply)
        played = game.uci_moves[ply] or return { status: 'stayed', **NOWHERE }
        entry = @repertoire.entry(color, position)
        mover = position.player == color ? 'player' : 'opponent'
        found = { ply: ply + 1, move: Labels.move(position, played), left_by: (mover if entry.moves.any?),
                  repertoire: entry.moves.dup, fen: position.fen, chapter: entry.chapter }
        count_gap([color, position.variant, position.native.key, played], entry, found) if found[:left_by]
        { status: found[:left_by] ? 'left' : 'line_ended', **found }
      end

      def count_gap(key, entry, found)
        gap = @gaps[key] ||= { games: 0, color: key.first.name, line: entry.line, **found.except(:ply),
                               **in_repertoire(entry.node.position, key.last) }
        gap[:games] += 1
      end

      # Games may come to a position by longer ways, so a gap has the repertoire's own numbers.
      def in_repertoire(position, move) = { move: Labels.move(position, move), fen: position.fen }
    end
  end
end
