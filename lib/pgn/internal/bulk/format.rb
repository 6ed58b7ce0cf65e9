# frozen_string_literal: true

require_relative 'format/edits'

module PGN
  class Bulk
    # The work behind {PGN.format} and `pgn2 format`.
    class Format < Bulk
      autoload :Reference, "#{__dir__}/format/reference"

      def self.call(sources, output, **options)
        edits = Edits.new(**options.slice(:encoding, *Edits::OPTIONS))
        # A game that is repaired is not lost, so it need not stop the work.
        options[:on_error] ||= ->(error) { error.repaired? ? warn(error.message) : raise(error) }
        bulk = self.open(sources, **options.except(*Edits::OPTIONS, *Writing::OPTIONS))
        bulk.format(output, edits, also_read: edits.files, **options.slice(*Writing::OPTIONS))
      end

      # @return [Integer] how many games were written
      def format(output, edits, **placing)
        edits.check_mark(@query)
        @reference = (Reference.new(edits) unless Native::Format.accelerated?)
        writing(output, :pgn, **placing) do |io, destination|
          search = run(output: io) { |*input| edits.native.start(*input, !@reference.nil?) }
          search.chosen.tap { destination.check_count(_1) }
        end
      end

      private

      def deliver(reader, output, kind, content, *rest)
        super(reader, output, kind, kind == :text && @reference ? @reference.write(content) : content, *rest)
      end
    end
  end
end
