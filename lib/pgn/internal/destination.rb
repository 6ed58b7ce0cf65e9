# frozen_string_literal: true

require_relative 'atomic_file'
require_relative 'lookup'
require_relative 'destination/descriptor'
require_relative 'destination/names'
require_relative 'destination/stream'

module PGN
  # Where results go. Every writer makes one before it starts, and so is refused while nothing has changed.
  #
  # A file must get the format that its name says, and may replace an input only with that input's own kind of data.
  class Destination
    # The formats that can hold all that was read: games from games, and a book from books.
    REWRITABLE = %i[pgn merged_book].freeze

    # @param target [String, Pathname, #write]
    # @param format [Symbol] a key of {Names::FORMATS}
    # @param inputs [Array] the paths and `IO`s of the games, or the books, that the results come from
    # @param whole [Boolean] false if the results stand for only a part of the inputs, as a shard's do
    # @param also_read [Array] other files that the work needs, which nothing may replace
    def initialize(target, format, inputs: [], whole: true, also_read: [])
      @format = format
      Reader::Input.path?(target) ? aim_at_path(Lookup.path(target)) : aim_at_io(target)
      refuse("that would replace #{name}, which the work needs") if among?(also_read)
      @is_input = among?(inputs)
      check_rewrite(whole) if @is_input
      Names.check(@path, format) if replaces?
    end

    def target = @io || @path

    # Whether it is a file that is put in place at the end, rather than something that takes bytes as they come.
    def replaces? = !@path.nil? && !@descriptor && (File.file?(@path) || !File.exist?(@path))

    def replaces_input? = @is_input

    # Takes each of the reader's warnings. What the reader passed over would go with the input that holds it.
    def check_warning(warning)
      refuse("that would replace #{name}, and lose a part of it: #{warning.message}") if @is_input && warning.loss
    end

    # Takes the number of games written. A filter that empties its own input most likely has a mistyped criterion.
    def check_count(games)
      refuse("no game matches, so that would leave #{name} empty") if @is_input && games.zero? && File.size?(@path)
    end

    # Whether one would undo what the other writes.
    def collides_with?(other) = (replaces? || other.replaces?) && same_file?(other.target)

    # @param other [Object] a path or an `IO`, under any name or link
    def same_file?(other)
      return true if other.equal?(target)

      files = [target, other].map { |file| file_of(file) }
      files.all? && (File.identical?(*files) || (files.all?(String) && files.map { real_path(_1) }.uniq.one?))
    end

    # Yields something to write to. A file changes only if the block ends normally.
    def open(&)
      return yield @io if @io
      return AtomicFile.open(@path, &) if replaces?

      Stream.open(@descriptor ? @descriptor.open : File.open(@path, 'ab'), @path, &)
    end

    private

    def aim_at_path(path)
      @io = nil
      @path = path
      @descriptor = Descriptor.named_by(path)
    end

    def aim_at_io(io)
      raise WrongTypeError, "expected a path or an IO, not #{io.class}" unless io.respond_to?(:write)

      @io = io
      @path = @descriptor = nil
    end

    # A terminal or a socket may well be both input and output.
    def among?(sources)
      file = file_of(target) unless sources.empty?
      !file.nil? && File.file?(file) && sources.any? { |source| same_file?(source) }
    end

    # @return [String, IO, nil] what the file system knows it by
    def file_of(source)
      return File.path(source) if Reader::Input.path?(source)

      io = source.to_io if source.respond_to?(:to_io)
      io unless io&.closed?
    end

    def real_path(path)
      File.realdirpath(path).b
    rescue SystemCallError
      File.expand_path(path).b
    end

    def name = @path ? Text.utf8(@path) : 'the file that takes the output'

    def check_rewrite(whole)
      refuse("#{name} is also an input, which would be written to while it is read") unless replaces?
      refuse("that would replace the games in #{name} with #{Names.noun(@format)}") unless REWRITABLE.include?(@format)
      refuse("that would replace the games in #{name} with one shard of them") unless whole
      return unless @format == :pgn && archive?

      refuse("that would replace the archive #{name}, which may hold more than these games")
    end

    def archive? = File.readable?(@path) && Reader::Input::Path.new(@path).open { Native::Bulk.more_than_text?(_1) }

    def refuse(reason) = raise(InvalidArgumentError, "#{reason}. Write to another file.")
  end
  private_constant :Destination
end
