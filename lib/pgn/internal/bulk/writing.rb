# frozen_string_literal: true

module PGN
  class Bulk
    # The work that has an output.
    module Writing
      # The keywords that say how an output is written. Only games can be split.
      OPTIONS = %i[append split_by split_every].freeze

      def filter(output, **options)
        writing(output, :pgn, **options) do |io, destination|
          # Once games are dealt out, none keeps its neighbour.
          splits = io.is_a?(Destination::Split::Dealer)
          search = run(output: io) { |native, *input| native.filter(*input, @last && !splits) }
          search.chosen.tap { destination.check_count(_1) }
        end
      end

      # @return [Integer] how many games were added
      def import(output, append: false)
        writing(output, :database, append:) { |file, destination| add_to_database(file, destination) }
      end

      # @param file [Native::Import] what the destination yields
      def add_to_database(file, destination)
        added = run { |search, *input| file.start(search, *input, @last) }.chosen
        added.tap { destination.check_count(added) unless @parts.empty? }
      end

      def training_data(output)
        layout = Layout.new(output, to: :training)
        return export(output, layout) unless output.nil?

        ''.b.tap { |bytes| export(Destination::Writer.new { |piece| bytes << piece }, layout) }
      end

      def export(output, layout, **options)
        layout.check_query(@query)
        @binary = layout.binary?
        writing(output, layout.format, table: layout.table, **options) do |io|
          layout.open(io) do |rows|
            run(output: rows, pools: layout.pools?) { |search, *input| layout.start(search, input, @part.path) }
          end
        end.chosen
      end

      private

      def writing(output, format, **options)
        destination = Destination.for(output, format, **@origin, **options)
        guard_input(destination) if destination.replaces_input?
        destination.open { |io| yield io, destination }
      end

      def guard_input(destination)
        handler = Reader.handler(:on_warning, @reading[:on_warning] || :skip)
        on_warning = lambda do |warning|
          destination.check_warning(warning)
          handler.call(warning)
        end
        @reading = @reading.merge(on_warning:)
      end

      def deliver(reader, output, kind, content, ending = nil)
        case kind
        when :problem then reader.report(content)
        when :duplicates then @on_duplicates.call(content)
        when :rows then content.each { |start| [start, ending].each { |text| output.write(text) } }
        else Destination::Writer.hand_over(@binary ? content.force_encoding(Encoding::BINARY) : content, output)
        end
      end
    end
  end
end
