# frozen_string_literal: true

module PGN
  class Bulk
    # What an export writes: its format, its rows and its columns.
    class Layout
      OPTIONS = %i[to per tags header].freeze
      FORMATS = %w[csv jsonl fen epd training].freeze
      ROWS = %w[game move].freeze
      GAME_TAGS = %w[Event Site Date Round White Black Result WhiteElo BlackElo ECO Opening TimeControl
                     Termination].freeze

      # @param output [Object] a path's extension chooses the format, unless `to` does
      def initialize(output, to: nil, per: nil, tags: nil, header: true)
        @format = choice(to || format_named_by(output), FORMATS, 'a format')
        @per_move = choice(per || 'game', ROWS, 'a kind of row') == 'move'
        @header = header
        @tags = tags ? tag_names(tags) : default_tags
        check_columns
        return if table? || !(tags || per.to_s == 'game')

        unit = binary? ? 'a record for each move' : 'a line for each position'
        raise InvalidArgumentError, "#{@format} has #{unit}, so it has no tags or rows of games"
      end

      def format = @format.to_sym

      def binary? = @format == 'training'

      def header = @header && @format == 'csv' ? "#{columns.join(',')}\n" : ''

      # @param input [Array] the native reader and the number of threads
      def start(search, input, path)
        return search.training_data(*input) if binary?
        return search.positions(*input, @format == 'epd') unless table?

        search.table(*input, native, Text.utf8(path || '(input)'))
      end

      private

      def table? = %w[csv jsonl].include?(@format)

      def native = [@format == 'jsonl', @per_move, @tags]

      def columns = Native::Bulk.columns(native)

      def check_columns
        repeated, = columns.map(&:downcase).tally.find { |_, times| times > 1 }
        raise InvalidArgumentError, "two columns would be named #{repeated}" if repeated
      end

      def default_tags = @per_move ? [] : GAME_TAGS

      def tag_names(tags) = [[], ''].include?(tags) ? [] : Criteria.words(tags).map { |name| Criteria.tag_name(name) }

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
