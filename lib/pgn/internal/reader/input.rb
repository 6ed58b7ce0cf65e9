# frozen_string_literal: true

require_relative 'input/stored'

module PGN
  class Reader
    # Where the bytes come from. `open` yields what the native reader takes as its origin.
    module Input
      # Ruby's names for encodings that the native decoder knows by another.
      LABELS = { 'UTF-16' => 'utf-16le', 'Windows-31J' => 'shift_jis', 'CP949' => 'euc-kr', 'CP950' => 'big5' }.freeze

      # A file, or with `offset` and `length` a stretch of one.
      class Path
        attr_reader :path, :offset

        def initialize(path, offset: 0, length: nil)
          @path = File.path(path).dup.freeze
          @offset = offset
          @length = length
        end

        def encoding = nil

        def size = @length || (File.size(path) if File.file?(path))

        # @return [Stored, nil] the file as a database, if it is one
        def database
          Stored.new(path) if @length.nil? && File.file?(path) && File.open(path, 'rb') { Stored.in?(_1, path) }
        end

        def open(&)
          File.open(path, 'rb') do |file|
            raise Errno::EISDIR, path if file.stat.directory?

            file.stat.file? ? yield([path, @offset, @length]) : Stream.new(file).open(&)
          end
        end
      end

      # Any `IO`, which is left open.
      class Stream
        attr_reader :path

        def initialize(io, path: (io.path if io.respond_to?(:to_path) && io.respond_to?(:path)))
          @io = io
          @path = path
          @rest = nil
        end

        # An encoding that the caller gave the `IO`, as opposed to the locale's.
        def encoding
          encoding = @io.external_encoding if @io.respond_to?(:external_encoding)
          encoding unless encoding == Encoding.default_external || Text::UNLABELLED.include?(encoding)
        end

        def size = nil

        # Only a file can be read as one, under the name that the system has for any open file.
        def database
          return unless @io.is_a?(IO) && @io.stat.file? && @io.pos.zero? && Stored.in?(@io, path)

          names = [*path, "/dev/fd/#{@io.fileno}"]
          names.find { |name| File.identical?(name, @io) }&.then { |name| Stored.new(name) }
        end

        def open = yield(self)

        # Takes what a pipe has, rather than waiting for `length` bytes.
        def read_chunk(length)
          chunk = @rest || (@io.respond_to?(:readpartial) ? @io.readpartial(length) : @io.read(length))
          @rest = chunk && chunk.bytesize > length ? chunk.byteslice(length..) : nil
          chunk
        rescue EOFError
          nil
        end
      end

      # PGN in a string.
      class Literal
        def initialize(text)
          raise WrongTypeError, "PGN text must be a String, not #{text.class}" unless text.respond_to?(:to_str)

          @text = text.to_str.dup
          @offset = 0
        end

        def path = nil

        def encoding = (@text.encoding unless Text::UNLABELLED.include?(@text.encoding))

        def size = @text.bytesize

        def database = nil

        def open = yield(self)

        def read_chunk(length) = @text.byteslice(@offset, length)&.tap { |chunk| @offset += chunk.bytesize }
      end

      class << self
        def for(source)
          return source if [Path, Stream, Literal, Stored].any? { |kind| source.is_a?(kind) }
          return source.stored_input if source.respond_to?(:stored_input)
          return Path.new(source) if path?(source)
          return Stream.new(source) if source.respond_to?(:readpartial) || source.respond_to?(:read)

          raise WrongTypeError, "expected a path or an IO, not #{source.class}"
        end

        # A `Pathname` can `read` and `write` too, but only an open file has an end.
        def path?(source) = source.is_a?(String) || (source.respond_to?(:to_path) && !source.respond_to?(:eof?))

        # What the native reader takes for an encoding: a label, or a single-byte encoding's upper half.
        def charset(name)
          return if name.nil?

          encoding = find_encoding(name)
          return if encoding == Encoding::BINARY
          return LABELS.fetch(encoding.name, encoding.name) unless single_byte?(encoding)

          (Ractor.current[:pgn2_charsets] ||= {})[encoding] ||=
            (128..255).map { |byte| byte.chr.encode(Encoding::UTF_8, encoding, invalid: :replace, undef: :replace) }
        rescue Encoding::ConverterNotFoundError
          encoding.name
        end

        private

        def find_encoding(name)
          Encoding.find(name.is_a?(Symbol) ? name.to_s : name) or raise ArgumentError
        rescue ArgumentError, TypeError
          raise InvalidArgumentError, "unknown encoding #{name.inspect}"
        end

        def single_byte?(encoding)
          encoding.ascii_compatible? && (128..255).all? { |byte| byte.chr.force_encoding(encoding).valid_encoding? }
        end
      end
    end
  end
end
