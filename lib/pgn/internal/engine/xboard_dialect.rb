# frozen_string_literal: true

module PGN
  class Engine
    # How one XBoard engine departs from the protocol: what is known of it by name, and what it has shown since.
    # @api private
    class XBoardDialect
      # `mate` is the score from which it takes the plies to mate. An engine that is `deaf` reads nothing while it
      # thinks, and with `whole_seconds` it thinks for no less. `book_switch` means that `book` turns its book off
      # and on. `white_view` scores are White's, and `swapped` has the nodes before the time. With `fragile_analysis`
      # it may leave the protocol when it leaves analysis mode. With `keeps_limits`, `level` does not undo `st`.
      # One that `drops_pockets` plays Crazyhouse, but reads no pockets in a FEN. One that `needs_a_move` may crash on
      # a command that it lacks, such as `?` or `computer`, until it has been sent some move.
      KNOWN = {
        /\ADreamer/ => { mate: 30_000, white_view: true, swapped: true },
        /\AFairy-Max/ => { needs_a_move: true },
        /\AFairy-Stockfish/ => { keeps_limits: true },
        /\AGNU Chess/ => { mate: 10_000, fragile_analysis: true, keeps_limits: true },
        /\AHoiChess/ => { mate: 100_000, deaf: true, whole_seconds: true },
        /\APhalanx/ => { mate: 30_000, book_switch: true },
        /\ASjaak/ => { mate: 16_000 },
        /\ASjeng/ => { mate: 1_000_000, drops_pockets: true }
      }.freeze
      # This adapter goes by the name of the engine behind it, but has options of its own.
      POLYGLOT = 'feature option="Polyglot '
      # In the protocol, a mate in n moves is this plus n.
      MATE = 100_000
      # The most plies, or moves, that a score is taken to count.
      LONGEST_MATE = 500
      # A smaller score is never taken for a mate.
      LEAST_MATE = 5000

      def initialize
        @traits = {}
        @refused = []
        @proven = {}
        @plies_by_top = {}
      end

      def name=(name)
        KNOWN.each { |pattern, traits| @traits.update(traits) if pattern.match?(name) }
      end

      def deaf? = @traits.fetch(:deaf, false)

      def whole_seconds? = @traits.fetch(:whole_seconds, false)

      def book_switch? = @traits.fetch(:book_switch, false)

      def fragile_analysis? = @traits.fetch(:fragile_analysis, false)

      def keeps_limits? = @traits.fetch(:keeps_limits, false)

      def drops_pockets? = @traits.fetch(:drops_pockets, false)

      def needs_a_move? = @traits.fetch(:needs_a_move, false)

      def refuses?(command) = @refused.include?(command)

      def hear(line)
        @refused |= [*XBoardText.complaint(line)] & %w[sd level analyze]
        @traits[:keeps_limits] = true if line.start_with?(POLYGLOT)
      end

      def ignored_stop(on_time:)
        @traits[:deaf] = true
        @traits[:whole_seconds] = true if on_time
      end

      # @return [Hash, nil] the keywords for {Request#report}
      def thinking(line, request)
        fields = XBoardText.thinking(line, swapped: @traits.fetch(:swapped, false)) or return
        value = fields.delete(:score)
        value = -value if @traits[:white_view] && request.position.player == :black
        mate = (mate_in(value, shown_mate(value, fields, request), fields[:bound]) if value.abs >= LEAST_MATE)
        fields.merge(mate ? { mate: } : { cp: value })
      end

      private

      # A line that ends in mate for the side that the score favours shows what that score means.
      def shown_mate(value, fields, request)
        request.mate_in_line(fields[:pv])&.then { |mate| mate if mate.positive? == value.positive? }
      end

      # Some engines use the protocol's range to count plies, or not to count at all, so there the line comes first.
      # Mate 0 means being mated, so the quickest mate to come counts as 1.
      def mate_in(value, shown, bound)
        standard = value.abs - MATE
        return by_name(value) || prove(value, shown) || @proven[value] unless standard.between?(0, LONGEST_MATE)

        (shown unless bound) || ([standard, 1].max * (value <=> 0))
      end

      # Sjeng counts one ply more than the others, which the division hides.
      def by_name(value)
        plies = @traits.fetch(:mate, 0) - value.abs
        return unless plies.between?(1, LONGEST_MATE)

        value.positive? ? (plies + 1) / 2 : -[plies / 2, 1].max
      end

      def prove(value, mate) = mate&.tap { learn(value, mate, mate.positive? ? (2 * mate) - 1 : -2 * mate) }

      # Mates of two lengths that count down from one score show the convention. One score for both tells no length.
      def learn(value, mate, plies)
        @proven[value] = (mate if @proven.fetch(value, mate) == mate)
        top = value.abs + plies
        @traits[:mate] ||= top if (@plies_by_top[top] ||= plies) != plies
      end
    end
    private_constant :XBoardDialect
  end
end
