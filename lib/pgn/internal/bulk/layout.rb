# frozen_string_literal: true

module PGN
  class Bulk
    # What an export writes: its format, its rows and its columns.
    class Layout
      OPTIONS = %i[to per tags columns header at_match].freeze
      TABLES = %w[csv jsonl json parquet].freeze
      FORMATS = [*TABLES, 'fen', 'epd', 'training'].freeze
      ROWS = %w[game move].freeze
      GAME_TAGS = %w[Event Site Date Round White Black Result WhiteElo BlackElo ECO Opening TimeControl
                     Termination].freeze

      # @param output [Object] a path's extension chooses the format, unless `to` does
      def initialize(output, to: nil, per: nil, tags: nil, columns: nil, header: true, at_match: false)
        @format = choice(to || format_named_by(output), FORMATS, 'a format')
        @per_move = choice(per || 'game', ROWS, 'a kind of row') == 'move'
        @header = header
        @at_match = at_match ? true : false
        @tags = tags ? list(tags).map { |name| Criteria.tag_name(name) } : default_tags
        @added = list(columns).map { |name| choice(name, Native::Bulk.move_columns, 'a column that can be added') }
        table? ? check_table : check_no_table(tags || per.to_s == 'game' || @added.any?)
      end

      def format = @format.to_sym

      # Whether it has a row for each move or position, which would not say what variant that is of.
      def pools? = @per_move || !table?

      def binary? = %w[training parquet].include?(@format)

      # What a {Destination} must know to add to a file.
      def table = table? ? { columns:, header: @header } : {}

      def check_query(query)
        query.native(pools: true) if pools? # It refuses several variants before a header is written.
        return if !@at_match || query.native.position_test?

        raise InvalidArgumentError, 'at-match needs a test of a position: position(...) or final(...) in a query, ' \
                                    'a FEN, moves or material'
      end

      # Yields what takes the rows, and writes what comes before and after them.
      def open(io, &)
        io.binmode if binary? && io.respond_to?(:binmode)
        return Destination::Writer.encoding(Native::Bulk.parquet_encoder(native), io, &) if @format == 'parquet'
        return json_array(io, &) if @format == 'json'

        io.write("#{columns.join(',')}\n") if header?(io)
        yield io
      end

      # @param input [Array] the native reader and the number of threads
      def start(search, input, path) = search.export(input, native, Text.utf8(path || '(input)'), @at_match)

      private

      def table? = TABLES.include?(@format)

      def header?(io) = @header && @format == 'csv' && !io.is_a?(Destination::Addition::Continuation)

      def native = [@format, (@added if @per_move), @tags]

      def columns = Native::Bulk.columns(native)

      # Each row comes with a comma before it, which in the first makes way for the bracket.
      def json_array(io)
        empty = true
        result = yield(Destination::Writer.new do |rows|
          io.write(empty ? "[#{rows.byteslice(1..)}" : rows.dup)
          empty = false
        end)
        result.tap { io.write(empty ? "[]\n" : "\n]\n") }
      end

      def check_table
        repeated, = columns.map(&:downcase).tally.find { |_, times| times > 1 }
        raise InvalidArgumentError, "two columns would be named #{repeated}" if repeated
        return if @per_move || !(@at_match || @added.any?)

        lack = @at_match ? 'no position for at-match' : "no #{@added.first}"
        raise InvalidArgumentError, "a game's row has #{lack}: ask for a row per move"
      end

      def check_no_table(has_table_options)
        return unless has_table_options

        unit = binary? ? 'a record for each move' : 'a line for each position'
        raise InvalidArgumentError, "#{@format} has #{unit}, so it has no tags, columns or rows of games"
      end

      def default_tags = @per_move ? [] : GAME_TAGS

      def list(names) = [nil, [], ''].include?(names) ? [] : Criteria.words(names)

      def format_named_by(output)
        extension = Destination::Names.extension(output).sub('ndjson', 'jsonl') if Reader::Input.path?(output)
        FORMATS.find { |format| format == extension } || 'csv'
      end

      def choice(value, choices, meaning)
        choices.include?(value.to_s) ? value.to_s : Arguments.refuse(value, "#{meaning}: one of #{choices.join(', ')}")
      end
    end
  end
end
