# frozen_string_literal: true

module PGN
  module CLI
    # The places that one run writes results to. A closed pipe ends the run only when none of them is left.
    class Outputs
      def initialize
        @destinations = []
        @closed = []
        @drafts = nil
      end

      # @return [Destination]
      def add(destination) = destination.tap { @destinations << destination }

      # Yields what to write to. The files of nested calls are put in place together, when the outermost ends.
      def open(destination, &)
        return together { self.open(destination, &) } unless @drafts

        destination.open(@drafts) do |io|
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

      private

      # Keeping the input gives up only the files that are still open, so the rejects are saved.
      def together
        results = AtomicFile::Drafts.open do |drafts|
          @drafts = drafts
          catch(:keep_input) { [yield] }
        end
        results ? results.first : throw(:keep_input)
      ensure
        @drafts = nil
      end
    end
    private_constant :Outputs
  end
end
