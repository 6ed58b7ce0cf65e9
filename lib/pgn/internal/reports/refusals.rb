# frozen_string_literal: true

module PGN
  module Reports
    # Counts the games that were passed over for their variant. An export may hold thousands, and none is bad input.
    class Refusals
      def initialize
        @counts = Hash.new(0)
      end

      # @param error [Engine::VariantError]
      def add(error) = @counts[error.message] += 1

      # @param fate [String] such as `not annotated`
      # @return [Array<String>] a line for each reason
      def messages(fate)
        @counts.map { |reason, count| "pgn2: #{count} #{count == 1 ? 'game' : 'games'} #{fate}: #{reason}." }
      end
    end
  end
end
