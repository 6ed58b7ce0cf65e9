# frozen_string_literal: true

require_relative 'reader/input'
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

    def initialize(input, encoding: nil, strict: false, validate: false, on_error: :raise, where: nil,
                   max_game_bytes: MAX_GAME_BYTES, max_depth: MAX_DEPTH)
      @input = Input.for(input)
      @encoding = Input.charset(encoding || @input.encoding)
      @strict = strict ? true : false
      @validate = validate ? true : false
      @on_error = error_handler(on_error)
      @where = where
      @limits = [limit(:max_game_bytes, max_game_bytes, 1), limit(:max_depth, max_depth, 0)]
    end

    # Yields each good game.
    def each
      selection = Where.selection(@where)
      path = input.path
      open do |native|
        while (entry = native.next(@validate, selection))
          entry.is_a?(Array) ? report(entry) : yield(Game.from_native(entry, path))
        end
      end
    end

    # Runs a native job on every core, and yields each batch's output and number of games, in order.
    # Of `where:`, only the tag tests apply.
    # @param start [#call] takes the native reader and the number of threads, and gives a `Native::Run`
    def run(start, threads: nil)
      selection = Where.selection(@where)
      open do |native|
        run = start.call(native, Reader.thread_count(threads))
        while (step = run.next(selection))
          games, errors, output = step
          errors.each { |fields| report(fields) }
          yield output, games
        end
      ensure
        run&.close
      end
    end

    # Hands a native error to `on_error:`.
    def report(fields)
      start = input.is_a?(Input::Path) ? input.offset : 0
      fields[0] += " (counting lines and games from byte #{start})" if start.positive?
      @on_error.call(ParseError.from_native(fields, input.path))
    end

    # How much of the file has been taken in, before decompression.
    def bytes_read = @native ? @native.bytes_read : 0

    def self.thread_count(threads)
      return threads if threads.is_a?(Integer) && threads.between?(1, 1024)
      raise InvalidArgumentError, "threads must be a whole number from 1 to 1024, not #{threads.inspect}" if threads

      require 'etc'
      Etc.nprocessors
    end

    private

    def open
      input.open do |origin|
        yield @native = Native::Reader.new(origin, @encoding, @strict, *@limits)
      ensure
        @native&.close
      end
      nil
    end

    def error_handler(on_error)
      return on_error if on_error.respond_to?(:call)
      return ->(_error) {} if on_error == :skip
      return ->(error) { raise error } if on_error.nil? || on_error == :raise

      raise InvalidArgumentError, "on_error must be :raise, :skip or a callable, not #{on_error.inspect}"
    end

    def limit(name, value, least)
      return LARGEST_LIMIT if value == Float::INFINITY
      return [value, LARGEST_LIMIT].min if value.is_a?(Integer) && value >= least

      raise InvalidArgumentError, "#{name} must be a whole number from #{least}, not #{value.inspect}"
    end
  end
end
