# frozen_string_literal: true

require_relative 'game_command'

module PGN
  module CLI
    # What the commands that choose games share: the criteria, and the database that they make.
    #
    # A subclass declares its own options in `own_options`, and does its job inside `with_database`.
    class QueryCommand < GameCommand
      USAGE = '[options] [FILE...]'
      CRITERIA = Criteria::TABLE.transform_values { |_, argument, help| [(argument unless argument.empty?), *help] }
                                .freeze
      REPEATABLE = CRITERIA.keys.select { |name| Criteria.kind(name) == :all }.freeze

      private

      def define_options(parser)
        own_options(parser)
        output_option(parser)
        threads_option(parser)
        reading_options(parser, shard: true)
        parser.separator "\nChoosing games (a game must meet all, and an unknown value meets none):"
        criteria_options.each do |name, (argument, *help)|
          parser.on([flag(name), *argument].join(' '), *help) { |value| add_criterion(name, value) }
        end
        parser.separator ''
      end

      def own_options(_parser) = nil

      def rejected = 'bad games and duplicates'

      def criteria_options = CRITERIA

      def criteria = @criteria ||= {}

      def add_criterion(name, value)
        return (criteria[name] ||= []) << value if REPEATABLE.include?(name)
        return add_tag(Text.utf8(value)) if name == :tag

        value = whole_number(value, flag(name)) if Criteria.kind(name) == :number
        set_once(criteria, name, value, flag(name))
      end

      def add_tag(text)
        name, value = text.split('=', 2)
        raise UsageError, "--tag takes NAME=VALUE, not '#{text}'" unless value

        set_once(criteria[:tag] ||= {}, name, value, "--tag #{name}")
      end

      # Letting the last one win would drop a criterion without a word.
      def set_once(settings, name, value, label)
        raise UsageError, "#{label} is given twice" if settings.fetch(name, value) != value

        settings[name] = value
      end

      def validate_option(parser, default)
        parser.on('--[no-]validate', 'Replay the games and report illegal moves, even if no',
                  "criterion needs the moves (default: #{default})") { |choice| reader_options[:validate] = choice }
      end

      # Yields the database, and where results go.
      # @return [Integer] the exit status
      def with_database(paths)
        query = Query.new(**criteria)
        with_games(paths) { |output| yield bulk(query), output }
      end

      # For a command whose results are a few lines, which the block gives.
      def with_report(paths)
        with_database(paths) do |database, output|
          report = yield database
          @progress.clear
          output.puts report
        end
      end

      def json(value)
        require 'json'
        JSON.pretty_generate(value)
      end

      # Lines of columns. Those that hold words are aligned left, and the rest right.
      def table(rows, words: [0])
        widths = rows.transpose.map { |column| column.map { |cell| cell.to_s.size }.max }
        rows.map do |row|
          cells = row.each_with_index.map do |cell, at|
            cell.to_s.public_send(words.include?(at) ? :ljust : :rjust, widths[at])
          end
          cells.join('  ').rstrip
        end
      end

      def percent(share) = share ? format('%.1f%%', 100 * share) : '-'
    end
  end
end
