# frozen_string_literal: true

module PGN
  module Render
    # All that the viewer shows of a game's moves, worked out here because the page knows no chess.
    class GameData
      # A line that is partly written: its next move is `moves[next_index]`, played from `step`, which is row `row`.
      Place = Struct.new(:moves, :next_index, :step, :row, :depth)

      # @param quiz [Boolean] whether to add what the quiz needs
      def initialize(game, quiz: false)
        @game = game
        @quiz = quiz
        @paragraphs = Paragraphs.new(game)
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
        all = { depth: depth.nonzero?, **notes(step), check: Squares.checked_king(step.position),
                eval: score && [score.to_s, score.win_chance.round(3)], **marks(step),
                berserk: (berserk(step) unless step.move), **reserves(step.position),
                **(@quiz ? Question.of(step) : {}) }
        all.reject! { |_, value| !value || (value.respond_to?(:empty?) && value.empty?) }
        all unless all.empty?
      end

      def reserves(position) = { pockets: Reserves.pockets(position), checks: Reserves.checks(position) }

      def notes(step)
        { before: @paragraphs.of(step.move&.starting_comment), glyphs: step.glyphs, text: @paragraphs.of(step.comment),
          diagram: step.diagram? }
      end

      # A variation's starting comment has no step of its own, so its marks come with the first move.
      def marks(step)
        starting = step.move&.starting_comment
        { arrows: Marks.arrows(Tree::Commands.marks(starting, 'cal') | step.arrows, false),
          highlights: Marks.highlights(Tree::Commands.marks(starting, 'csl') | step.highlights, false) }
      end

      # "300+3" and "40/7200:3600" begin with 300 and 7,200 seconds.
      def starting_clock = @game.time_control&.seconds

      # The sides that gave up half of their time. Lichess has no tag for it, but runs no clock on a side's first move.
      def berserk(start)
        return unless !start.clock && (full = starting_clock)

        sides = start.position.player == :white ? %w[White Black] : %w[Black White]
        sides.zip(Arguments.moves_of(@game).first(2)).filter_map do |side, move|
          clock = move && Tree::Commands.clock(MoveText.wrap(move).comment)
          side if clock && (clock - (full / 2.0)).abs <= 0.5 && clock < full
        end
      end
    end
  end
end
