# frozen_string_literal: true

require_relative 'atomic_file'
require_relative 'lookup'
require_relative 'destination/descriptor'
require_relative 'destination/identity'
require_relative 'destination/names'
require_relative 'destination/stream'
require_relative 'destination/writer'

module PGN
  # Where results go. Every writer makes one before it starts, and so is refused while nothing has changed.
  #
  # A file must get the format that its name says, and may replace an input only with that input's own kind of data.
  class Destination
    autoload :Addition, "#{__dir__}/destination/addition"
    autoload :DatabaseFile, "#{__dir__}/destination/database_file"
    autoload :Split, "#{__dir__}/destination/split"

    # The formats that can hold all that was read: games from games, and a book from books.
    REWRITABLE = %i[pgn merged_book].freeze

    # Takes the arguments of {new}, and:
    # @param split_by [String, nil] a tag, for each of whose values there is a file
    # @param split_every [Integer, nil] how many games go in each file
    # @return [Destination, Split]
    def self.for(target, format, split_by: nil, split_every: nil, **options)
      return DatabaseFile.new(target, **options) if format == :database
      return new(target, format, **options) unless split_by || split_every

      Split.new(target, format, split_by:, split_every:, **options)
    end

    # @param target [String, Pathname, #write]
    # @param format [Symbol] a key of {Names::FORMATS}
    # @param inputs [Array] the paths and `IO`s of the games, or the books, that the results come from
    # @param whole [Boolean] false if the results stand for only a part of the inputs, as a shard's do
    # @param also_read [Array] other files that the work needs, which nothing may replace
    # @param append [Boolean] whether the results follow what the file holds
    # @param table [Hash] for appending rows, the keywords of {Addition.new}
    def initialize(target, format, inputs: [], whole: true, also_read: [], append: false, table: {})
      @format = format
      @append = append
      @table = table
      Reader::Input.path?(target) ? aim_at_path(Lookup.path(target)) : aim_at_io(target)
      refuse("that would replace #{name}, which the work needs") if !append && among?(also_read)
      @is_input = among?(inputs)
      check_append if append
      @packing = Names.packing(@path) if replaces?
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
    def same_file?(other) = other.equal?(target) || Identity.of(target)&.then { _1 == Identity.of(other) } || false

    # Yields something to write to. A file changes only if the block ends normally.
    # @param drafts [AtomicFile::Drafts, nil] to put the file in place later, with others
    def open(drafts = nil, &)
      return yield @io if @io
      return Stream.open(@descriptor ? @descriptor.open : File.open(@path, 'ab'), @path, &) unless replaces?
      return AtomicFile::Drafts.open { |own| self.open(own, &) } unless drafts

      @append ? add(drafts, &) : drafts.write(@path) { |file| pack(file, &) }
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

    def pack(file, &)
      return yield file unless @packing

      member = (only_member if @is_input || @append) || Names.member(@path, @format)
      Writer.encoding(Native::Encoder.packer(@packing, member), file, &)
    end

    def add(drafts, &)
      addition = nil
      result = drafts.write(@path, builds_on_old: true) do |file|
        next pack(file, &) unless File.size?(@path)

        addition = Addition.new(@path, @format, @packing, **@table)
        addition.copy_to_file(file)
        pack(file) { |io| addition.continue(io, &) }
      end
      result.tap { drafts.withdraw if addition && !addition.added? }
    end

    # The name of the one file in a zip archive that holds nothing else, not even inside that file.
    def only_member
      return unless @packing == 'zip' && File.file?(@path)

      Native::Output.only_member(@path, @format == :pgn)
    rescue IOError
      nil
    end

    # A terminal or a socket may well be both input and output.
    def among?(sources)
      file = Identity.file_of(target) unless sources.empty?
      !file.nil? && File.file?(file) && sources.any? { |source| same_file?(source) }
    end

    def name = @path ? Text.utf8(@path) : 'the file that takes the output'

    def check_append
      raise InvalidArgumentError, 'appending needs the name of a regular file as its output' unless replaces?

      refuse("#{name} is also an input, so its games would be added to themselves") if @is_input
      return if appendable?

      raise InvalidArgumentError, "nothing can be added to a file of #{Names.noun(@format)}, which has an end. " \
                                  'Write CSV or JSON Lines, or another file.'
    end

    def appendable? = Addition::FORMATS.include?(@format)

    def rewritable? = REWRITABLE.include?(@format) && !database?

    def database? = File.readable?(@path) && !Reader::Input::Path.new(@path).database.nil?

    def check_rewrite(whole)
      refuse("#{name} is also an input, which would be written to while it is read") unless replaces?
      refuse("that would replace the games in #{name} with #{Names.noun(@format)}") unless rewritable?
      refuse("that would replace the games in #{name} with one shard of them") unless whole
      return unless @format == :pgn && archive? && !only_member

      refuse("that would replace the archive #{name}, which may hold more than these games")
    end

    def archive? = File.readable?(@path) && Reader::Input::Path.new(@path).open { Native::Bulk.more_than_text?(_1) }

    def refuse(reason) = raise(InvalidArgumentError, "#{reason}. Write to another file.")
  end
  private_constant :Destination
end
