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
            .tap { |games| edits.notices(games).each { warn(_1) } }
      end

      # @return [Integer] how many games were written
      def format(output, edits, **placing)
        edits.check_mark(@query)
        @reference = (Reference.new(edits) unless Native::Format.accelerated?)
        writing(output, :pgn, **placing) do |io, destination|
          tag = hand_over_tag(io, edits)
          search = run(output: io) { |*input| edits.native.start(*input, !@reference.nil?, tag) }
          search.chosen.tap { destination.check_count(_1) }
        end
      end

      private

      # A split must see its tag, so it is the one to leave that out.
      def hand_over_tag(io, edits)
        return unless io.is_a?(Destination::Split::Dealer) && io.tag && edits.native.drops?(io.tag)

        io.drop_tag
        io.tag
      end

      def deliver(reader, output, kind, content, *rest)
        super(reader, output, kind, kind == :text && @reference ? @reference.write(content) : content, *rest)
      end
    end
  end
end
