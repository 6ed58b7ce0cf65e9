# frozen_string_literal: true

module PGN
  class Game
    # How a game stands by the FIDE laws, and how its result is recorded.
    module Endings
      WINNERS = { '1-0' => :white, '0-1' => :black, '1/2-1/2' => nil }.freeze
      RESULTS = [*WINNERS.keys, '*'].freeze
      CLAIMS = %i[fifty_moves threefold_repetition].freeze
      private_constant :CLAIMS

      # Extends {Game}.
      module Starts
        # @param tags [Hash{String => String}] copied; `FEN`, `SetUp` and `Variant` are set as the position needs
        # @return [Game] with no moves yet
        # @raise [InvalidPositionError] unless the position is playable
        def from_position(position, tags: {})
          start = Arguments.instance(position, Position).native
          tags = Arguments.instance(tags || {}, Hash).transform_keys(&:to_s)
          tags.reject! { |name, _| %w[FEN SetUp].any? { |own| own.casecmp?(name) } }
          name_variant(tags, start)
          is_usual = start.identical?(Native::Position.start(start.variant))
          tags.merge!('SetUp' => '1', 'FEN' => Variant.tagged_fen(position)) unless is_usual
          new([], tags, '*')
        end

        private

        def name_variant(tags, start)
          variant = start.variant.to_sym
          tags.reject! { |name, value| name.casecmp?('Variant') && ![variant, nil].include?(Variant.of_tag(value)) }
          return tags['Variant'] = Variant.title(variant) unless variant == :standard

          tags['Variant'] = 'Chess960' if start.chess960?
        end
      end

      def self.included(game) = game.extend(Starts)

      # What ends the game without a claim, in its last position.
      #
      # @return [Symbol] the first that holds of `:variant_end`, `:checkmate`, `:stalemate`,
      #   `:insufficient_material`, `:seventyfive_moves`, `:fivefold_repetition` and `:ongoing`
      def status = (endings - CLAIMS).first

      # @return [Array<Symbol>] those of `:fifty_moves` and `:threefold_repetition` that the last position
      #   allows. A game that was won has none, while a drawn one keeps the claim that explains its result
      def claimable_draws = WINNERS[recorded_result] ? [] : endings & CLAIMS

      # Whether the game has a result, or its {#status} has ended it.
      def over? = WINNERS.key?(recorded_result) || status != :ongoing

      # @return [Symbol, nil] the player who has won on the board, or else the one whom the result names
      def winner
        position = current_position
        return position.variant_winner if position.variant_end?

        position.checkmate? ? position.next_player : WINNERS[recorded_result]
      end

      # Sets the result with its `Result` and `Termination` tags. The termination of another result is dropped.
      #
      # @param result [String] `1-0`, `0-1`, `1/2-1/2` or `*`
      # @return [Game] self
      def finish(result, termination: nil)
        Arguments.refuse(result, "a result: one of #{RESULTS.join(', ')}") unless RESULTS.include?(result)
        refuse_if_frozen
        outdated = result != recorded_result
        termination &&= Text.utf8(termination.to_s)
        @shared_tags = true # Another game may have been made with them.
        own_tags
        self.result = result
        write_tag('Termination', nil) if outdated
        write_tag('Termination', termination) if termination
        self
      end

      # Undoes {#finish}: the result becomes `*`, and the `Termination` tag goes. A mate stands until it is popped.
      # @return [Game] self
      def reopen = finish('*').tap { write_tag('Termination', nil) }

      # @return [Integer] how often the last position has stood on the main line, this time included
      def repetitions
        line = entries
        line.count { |entry| entry.native.same_position?(line.last.native) }
      end

      # Whether any position of the main line has stood three times.
      def threefold? = Native::Endings.threefold?(entries.map(&:native))

      # Unlike {#status}, this counts a draw that could be claimed as made.
      #
      # @return [Symbol, nil] `:variant_end`, `:checkmate`, `:stalemate` or `:draw`
      def outcome = Native::Endings.game_outcome(entries.map(&:native))

      private

      def endings
        line = entries
        last = line.last.native
        earlier = line.last(Native::Endings.repetition_window(last) + 1)[...-1]
        Native::Endings.holding(earlier.map(&:native), last)
      end

      def recorded_result = result&.then { |text| named_result(text) }
    end
    private_constant :Endings
  end
end
