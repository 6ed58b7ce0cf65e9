# frozen_string_literal: true

module PGN
  module Render
    # All that the viewer shows of a game, worked out here because the page knows no chess.
    class GameData
      # A line that is partly written: its next move is `moves[next_index]`, played from `step`, which is row `row`.
      Place = Struct.new(:moves, :next_index, :step, :row, :depth)

      def initialize(game)
        @game = game
      end

      # What the list of games needs.
      def heading
        tags = Caption.known_tags(@game)
        tags.merge!(opening_tags.reject { |name, _| tags.keys.any? { name.casecmp?(_1) } })
        result = Text.utf8((@game.result || '*').to_s)
        { title: Caption.title(@game), result:, tags: tags.to_a }
      end

      # A row for the start and for each move, in the order that PGN writes them. Each is
      # `[parent's row, FEN, notation, tinted squares, clock, all that is rarer]`, less any trailing nils.
      def steps
        start = Step.start(@game)
        @rows = [[nil, start.position.fen, nil, nil, start.clock || starting_clock, details(start, 0)]]
        @lines = {}.compare_by_identity
        pending = [Place.new(Arguments.moves_of(@game), 0, start, 0, 0)]
        advance(pending.pop, pending) until pending.empty?
        @rows
      end

      private

      def opening_tags
        opening = @game.opening
        opening ? { 'ECO' => opening.eco, 'Opening' => opening.name } : {}
      end

      # Writes one move. Its variations come next, and then the rest of its line.
      def advance(place, pending)
        moves, index, before, parent, depth = *place
        return if index == moves.size

        @lines[moves] = true
        Tree::Walk.endless! if depth >= @lines.size
        move = MoveText.wrap(moves[index])
        step = before.after(move)
        pending << Place.new(moves, index + 1, step, add(step, parent, depth), depth)
        return unless move.variations?

        move.variations.reverse_each { pending << Place.new(Tree::Walk.checked_line(_1), 0, before, parent, depth + 1) }
      end

      def add(step, parent, depth)
        row = [parent, step.position.fen, step.notation, step.squares.join, step.clock, details(step, depth)]
        row.pop while row.last.nil?
        (@rows << row).size - 1
      end

      def details(step, depth)
        score = step.score
        all = { depth: depth.nonzero?, before: step.starting_text, glyphs: step.glyphs, text: step.text,
                check: Squares.checked_king(step.position), eval: score && [score.to_s, score.win_chance.round(3)],
                arrows: Marks.arrows(step.arrows, false), highlights: Marks.highlights(step.highlights, false) }
        all.reject! { |_, value| value.nil? || (value.respond_to?(:empty?) && value.empty?) }
        all unless all.empty?
      end

      # "300+3" and "40/7200:3600" begin with 300 and 7,200 seconds.
      def starting_clock = @game.time_control&.seconds
    end
  end
end
