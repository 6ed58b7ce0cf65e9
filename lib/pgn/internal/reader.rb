# frozen_string_literal: true

require_relative 'reader/input'
require_relative 'reader/selection'
require_relative 'reader/where'

module PGN
  # The games of one input, under the options that {PGN.foreach} documents.
  # @api private
  class Reader
    MAX_GAME_BYTES = 64 * 1024 * 1024
    MAX_DEPTH = 1000
    # No limit can matter past this, and the native side takes machine words.
    LARGEST_LIMIT = (2**31) - 1

    attr_reader :input

    def initialize(input, encoding: nil, language: nil, strict: false, validate: false, on_error: :raise,
                   on_warning: nil, max_game_bytes: MAX_GAME_BYTES, max_depth: MAX_DEPTH, where: nil, **criteria)
      @input = Input.for(input)
      @encoding = Input.charset(encoding || @input.encoding)
      @language = Native::Reader.language_code(Text.utf8(language.to_s)) unless language.nil?
      @strict = strict ? true : false
      @validate = validate ? true : false
      @on_error = Reader.handler(:on_error, on_error.nil? ? :raise : on_error)
      @on_warning = Reader.handler(:on_warning, on_warning) unless [nil, :skip].include?(on_warning)
      @query = query(where, criteria) unless where.nil? && criteria.empty?
      @limits = [limit(:max_game_bytes, max_game_bytes, 1), limit(:max_depth, max_depth, 0)]
    end

    # Yields each good game that is chosen.
    def each(&)
      selection = Selection.new(@query, @query&.native, @validate)
      selection.read(self, &)
      selection.finish(&) if @query
      nil
    ensure
      selection&.close
    end

    # Yields the native reader.
    def open(&)
      database = input.database
      if database
        database.open { |*games| lend(Native::Reader.stored(*games, *native_options), &) }
      else
        input.open { |origin| lend(Native::Reader.new(origin, @encoding, *native_options), &) }
      end
      nil
    end

    # Runs a native job on every core, and yields each batch's number of games and its deliveries, in order.
    # @param start [#call] takes the native reader and the number of threads, and gives a `Native::Run`
    def run(start, threads: nil)
      tests = hosted_tests
      open do |native|
        run = start.call(native, Reader.thread_count(threads))
        while (step = run.next(tests))
          yield(*step)
        end
      ensure
        run&.close
      end
    end

    # Hands a native error to `on_error:`, or a warning to `on_warning:`.
    def report(fields)
      start = input.is_a?(Input::Path) ? input.offset : 0
      fields[0] += " (counting lines and games from byte #{start})" if start.positive?
      problem = ParseError.from_native(fields, input.path, native_options)
      (problem.is_a?(ParseWarning) ? @on_warning : @on_error)&.call(problem)
    end

    # How much of the file has been taken in, before decompression.
    def bytes_read = @native ? @native.bytes_read : 0

    def self.thread_count(threads)
      return threads if threads.is_a?(Integer) && threads.between?(1, 1024)
      raise InvalidArgumentError, "threads must be a whole number from 1 to 1024, not #{threads.inspect}" if threads

      require 'etc' unless defined?(::Etc.nprocessors)
      Etc.nprocessors
    end

    # @return [#call] what `on_error:` or `on_warning:` stands for
    def self.handler(name, choice)
      return choice if choice.respond_to?(:call)
      return ->(_problem) {} if choice == :skip
      return ->(problem) { raise problem } if choice == :raise

      raise InvalidArgumentError, "#{name} must be :raise, :skip or a callable, not #{choice.inspect}"
    end

    private

    def lend(native)
      yield @native = native
    ensure
      native.close
    end

    def native_options = [[@strict, !@on_warning.nil?, @language], @limits]

    def query(where, criteria)
      unknown = criteria.keys - Query::CRITERIA
      Arguments.refuse(unknown.first, 'a criterion or an option') unless unknown.empty?
      Where.query(where, criteria)
    end

    def hosted_tests = @query ? @query.hosted_tests : []

    def limit(name, value, least)
      return LARGEST_LIMIT if value == Float::INFINITY
      return [value, LARGEST_LIMIT].min if value.is_a?(Integer) && value >= least

      raise InvalidArgumentError, "#{name} must be a whole number from #{least}, not #{value.inspect}"
    end
  end
end
