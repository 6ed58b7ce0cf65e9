# frozen_string_literal: true

require_relative 'option_parser'

module PGN
  module CLI
    # A wrong call, which exits with status 2.
    class UsageError < InvalidArgumentError; end

    # What every command shares: options, help and output.
    #
    # A subclass sets `USAGE` and `EXAMPLE`, declares its options in `define_options`, and does its job in
    # `call`, which takes the arguments that are not options and returns the exit status.
    class Command
      OK = 0
      BAD_INPUT = 1
      WRONG_CALL = 2

      def initialize(name, stdin:, stdout:, stderr:)
        @name = name
        @stdin = stdin
        @stdout = stdout
        @stderr = stderr
      end

      # @return [Integer] the exit status
      def run(arguments)
        parser = option_parser
        catch(:help) { return call(parse(parser, arguments)) }
        stdout.puts parser.help, '', 'Example:', self.class::EXAMPLE.gsub(/^/, '    ')
        OK
      end

      private

      attr_reader :name, :stdin, :stdout, :stderr, :output_path, :threads

      def summary = COMMANDS.fetch(name)

      def option_parser
        parser = OptionParser.new(name, "Usage: pgn2 #{name} #{self.class::USAGE}\n\n#{summary}.\n\nOptions:")
        define_options(parser)
        parser.on('-h', '--help', 'Show this help') { throw :help }
      end

      def parse(parser, arguments)
        # A file's name may be any bytes, which OptionParser's patterns would choke on.
        parser.parse(arguments.map { |argument| argument.valid_encoding? ? argument : argument.b })
      rescue OptionParser::ParseError => e
        known = parser.top.long.keys.map { |option| "--#{option}" }
        hint = e.is_a?(OptionParser::InvalidOption) ? CLI.suggestion(e.args.first[/[^=]*/], known) : ''
        raise UsageError, "#{e.reason}: #{e.args.join(' ')}.#{hint} See 'pgn2 #{name} --help'."
      end

      def output_option(parser)
        parser.on('-o', '--output FILE', 'Write to FILE, replacing it only when all is written') do |path|
          @output_path = path unless path == '-'
        end
      end

      def threads_option(parser)
        parser.on('--threads N', 'Threads to use (default: all cores)') do |count|
          @threads = whole_number(count, '--threads', 1..1024)
        end
      end

      def whole_number(text, meaning, range = (0..))
        number = Integer(text, 10, exception: false)
        return number if range.cover?(number)

        raise UsageError,
              "#{meaning} must be a whole number from #{[range.begin, *range.end].join(' to ')}, not '#{text}'"
      end

      # Yields where results go: the `-o` file, or standard output.
      def with_output(&)
        output_path ? AtomicFile.open(output_path, &) : yield(stdout)
      end
    end
  end
end
