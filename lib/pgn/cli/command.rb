# frozen_string_literal: true

require_relative 'option_parser'
require_relative 'output_options'
require_relative 'outputs'

module PGN
  module CLI
    # A wrong call, which exits with status 2.
    class UsageError < InvalidArgumentError; end

    # What every command shares: options, help and output.
    #
    # A subclass sets `USAGE` and `EXAMPLE`, declares its options in `define_options`, and does its job in
    # `call`, which takes the arguments that are not options and returns the exit status. It says what it writes in
    # `output_format`, and writes it inside `with_output`.
    class Command
      include OutputOptions

      OK = 0
      BAD_INPUT = 1
      WRONG_CALL = 2

      def initialize(name, stdin:, stdout:, stderr:)
        @name = name
        @stdin = stdin
        @outputs = Outputs.new
        @default_output = stdout
        @stdout = @outputs.watch(stdout)
        @stderr = @outputs.watch(stderr)
      end

      # @return [Integer] the exit status
      def run(arguments)
        parser = option_parser
        catch(:help) do
          arguments = parse(parser, arguments)
          plan_output(arguments)
          return call(arguments).tap { stdout.flush }
        end
        stdout.puts parser.help, '', 'Example:', self.class::EXAMPLE.gsub(/^/, '    ')
        OK
      end

      private

      attr_reader :name, :stdin, :stdout, :stderr, :output_path, :threads

      def summary = COMMANDS.fetch(name)

      def option_parser
        parser = OptionParser.new(name, "Usage: pgn2 #{name} #{self.class::USAGE}\n\n#{summary}.\n\nOptions:")
        parser.on('-h', '--help', 'Show this help') { throw :help }
        parser.tap { define_options(parser) }
      end

      def parse(parser, arguments)
        # A file's name may be any bytes, which OptionParser's patterns would choke on.
        parser.parse(arguments.map { |argument| argument.valid_encoding? ? argument : argument.b })
      rescue OptionParser::ParseError => e
        hint = e.is_a?(OptionParser::InvalidOption) ? parser.hint(e.args.first[/[^=]*/]) : ''
        raise UsageError, "#{e.reason}: #{e.args.join(' ')}.#{hint} See 'pgn2 #{name} --help'."
      end

      def threads_option(parser)
        parser.on('--threads N', 'Threads to use (default: all cores)') do |count|
          @threads = whole_number(count, '--threads', 1..1024)
        end
      end

      # Yields the variant's name, which is `nil` for standard chess.
      def variant_option(parser)
        parser.on('--variant NAME', 'Play by the rules of a variant, such as atomic') do |name|
          yield Variant.native_name(name)
        end
      end

      def whole_number(text, meaning, range = (0..))
        number = Integer(text, 10, exception: false)
        return number if range.cover?(number)

        raise UsageError,
              "#{meaning} must be a whole number from #{[range.begin, *range.end].join(' to ')}, not '#{text}'"
      end

      # @return [Symbol] a key of {Destination::Names::FORMATS}
      def output_format = :text

      # For a command with `--json`, which a name such as `-o stats.json` implies.
      def json? = @json || (output_path && Destination::Names.extension(output_path) == 'json')

      # What is read, as the keywords of {Destination.new}.
      def origin(arguments) = { also_read: arguments }

      def or_stdin(paths) = (paths.empty? ? ['-'] : paths).map { |path| path == '-' ? stdin : path }

      # Yields where results go: the `-o` file, or standard output.
      def with_output(&) = @outputs.open(@destination, &)
    end
  end
end
