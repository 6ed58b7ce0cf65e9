# frozen_string_literal: true

module PGN
  module CLI
    # The places that one run writes results to. A closed pipe ends the run only when none of them is left.
    class Outputs
      def initialize
        @destinations = []
        @closed = []
      end

      # @return [Destination]
      def add(destination) = destination.tap { @destinations << destination }

      # Yields what to write to.
      def open(destination)
        destination.open do |io|
          yield destination.replaces? || @destinations.one? ? io : watch(io, destination.target)
        end
      end

      # @param target [IO, String] what `io` is known by
      # @return [#write] one that drops what a closed pipe cannot take, for as long as the run goes on
      def watch(io, target = io)
        Destination::Stream.new(io) do |error|
          raise error unless error.is_a?(Errno::EPIPE)

          # With `2>&1`, a message is the first to find that the results have no reader.
          @closed |= @destinations.select { |destination| destination.same_file?(target) }
          raise error if @closed.any? && @closed.size == @destinations.size
        end
      end

      def closed?(destination) = @closed.include?(destination)
    end
    private_constant :Outputs
  end
end
