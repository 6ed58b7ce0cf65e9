# frozen_string_literal: true

require_relative 'game_command'

module PGN
  module CLI
    # `pgn2 format`
    class Format < GameCommand
      USAGE = '[options] [FILE...]'
      EXAMPLE = 'pgn2 format messy.pgn --no-clocks --add eco,opening --names names.csv -o clean.pgn'
      COMMANDS_OF = { clocks: '[%clk] and [%emt] commands', evals: '[%eval] commands' }.freeze
      private_constant :COMMANDS_OF

      private

      def define_options(parser)
        @options = {}
        output_option(parser)
        threads_option(parser)
        tag_options(parser)
        move_options(parser)
        spelling_options(parser)
        reading_options(parser, shard: true)
        choosing_options(parser)
      end

      def tag_options(parser)
        parser.group('Editing tags (the seven-tag roster always stays)')
        list(parser, '--set-tag NAME=VALUE', 'Give every game this tag')
        list(parser, '--drop-tag A,B', 'Leave out these tags')
        list(parser, '--keep-tags A,B', 'Leave out all other tags')
        list(parser, '--add LIST', 'Add or correct from the moves: eco, opening, plycount')
        setting(parser, '--names FILE', 'Rename players and events by a CSV or TSV of two columns')
        setting(parser, '--fix-results', 'Give a game that ends in mate or stalemate that result')
      end

      def move_options(parser)
        parser.group('Editing moves (what is left out is not checked)')
        Bulk::Format::Edits::PARTS.each do |part|
          parser.on("--no-#{part}", "Leave out the #{COMMANDS_OF.fetch(part, part)}") { @options[part] = false }
        end
        number(parser, '--plies', 'Keep the first N half-moves')
        setting(parser, '--repair', 'Keep a bad game up to its fault, with the rest in a comment')
        setting(parser, '--mark TEXT', 'Add this comment where the position test first holds')
      end

      def spelling_options(parser)
        parser.group('Spelling')
        setting(parser, '--notation NAME', 'san (default), lan, uci or figurine')
        setting(parser, '--write-language NAME', 'Write the piece letters in this language, such as de')
        number(parser, '--width', "The longest line, or 0 for one line (default: #{Native::Format::WIDTH})")
        setting(parser, '--keep-line-breaks', "Keep the comments' own lines and paragraphs")
      end

      def list(parser, option, help)
        parser.on(option, help) { |text| (@options[keyword(option)] ||= []) << text }
      end

      def setting(parser, option, help)
        parser.on(option, help) { |value| set_once(@options, keyword(option), value, option[/\S+/]) }
      end

      def number(parser, option, help)
        parser.on("#{option} N", help) { set_once(@options, keyword(option), whole_number(_1, option), option) }
      end

      def keyword(option) = option[/\w\S*/].tr('-', '_').to_sym

      def streams? = true

      def splits? = true

      def output_format = :pgn

      def origin(paths) = super.merge(also_read: [*@options[:names]])

      def call(paths)
        edits = Bulk::Format::Edits.new(**@options, **reader_options.slice(:encoding))
        edits.check_mark(query)
        games = 0
        status = with_games(paths) { |output| games = bulk(query, type: Bulk::Format).format(output, edits) }
        edits.notices(games).each { |notice| stderr.puts "pgn2: #{notice}" }
        status
      end
    end
  end
end
