# frozen_string_literal: true

module PGN
  class Bulk
    # {PGN.dedupe}
    class Dedupe < Bulk
      # `found_elsewhere` counts those of the dropped games that `not_in:` has.
      Counts = Struct.new(:kept, :dropped, :found_elsewhere)

      def self.call(sources, output, not_in: nil, rejects: nil, **options)
        others = [not_in].flatten(1).compact
        elsewhere = self.open(others, **options.slice(:threads, *READING_OPTIONS))
        games = self.open(sources, **options.except(:append))
        games.dedupe(output, elsewhere, rejects:, also_read: others, **options.slice(:append)).kept
      end

      # @param elsewhere [Dedupe] the games that are only compared with
      # @return [Counts]
      def dedupe(output, elsewhere, rejects: nil, also_read: [], **placing)
        collection = Native::Dedupe.new
        writing(output, :pgn, also_read:, **placing) do |io, destination|
          saving(rejects, destination, also_read) do
            elsewhere.add_to(collection, true)
            add_to(collection, false)
            Counts.new(*collection.finish).tap do |counts|
              destination.check_count(counts.kept)
              write(collection, io)
            end
          end
        end
      ensure
        collection&.close
      end

      protected

      def add_to(collection, is_elsewhere) = run { |search, *input| collection.start(search, *input, is_elsewhere) }

      private

      def write(collection, io)
        while (text = collection.next_kept)
          deliver(nil, io, :text, text)
        end
        while @on_duplicates && (text = collection.next_dropped)
          @on_duplicates.call(text)
        end
      end

      # Sends the dropped games to `rejects`, and the bad ones that `on_error:` lets pass.
      def saving(rejects, destination, also_read)
        return yield if rejects.nil?

        saved = Destination.new(rejects, :rejects, **@origin, also_read:)
        raise InvalidArgumentError, 'rejects must be a file of its own' if saved.collides_with?(destination)

        saved.open do |io|
          @on_duplicates = ->(text) { deliver(nil, io, :text, text) }
          @reading = @reading.merge(on_error: saving_errors(io))
          yield
        end
      end

      def saving_errors(io)
        on_error = Reader.handler(:on_error, @reading[:on_error] || :raise)
        lambda do |error|
          on_error.call(error)
          text = String.new(error.bytes || error.source.to_s, encoding: Encoding::UTF_8)
          io.write(text.b.end_with?("\n\n", "\n\r\n") ? text : "#{text}\n\n")
        end
      end
    end
  end
end
