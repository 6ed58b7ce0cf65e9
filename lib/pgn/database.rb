# frozen_string_literal: true

require_relative '../pgn'
require_relative 'internal/lookup'

module PGN
  # An open database file, which answers queries without reading all its games.
  #
  # Threads may share one, and it works after `fork`. Each call sees what has been appended by then.
  #
  #     PGN::Database.create('games.pgndb', ['twic1599g.zip', 'masters.pgn.zst']).close
  #     PGN::Database.open('games.pgndb') { |db| db.explore(moves: 'e4 c5', min_elo: 2500) }
  class Database
    # Imports the matching games into a new file, which replaces `path` only when all is written. Takes the options of
    # {PGN.count}. With a block, closes the database afterwards and returns the block's value.
    # @param sources [String, IO, Database, Array] paths or `IO`s
    # @return [Database] open
    def self.create(path, sources, **options, &)
      absolute = File.absolute_path(Lookup.path(path))
      Bulk.open(sources, **options).import(Lookup.path(path))
      # A handler may have changed the current folder.
      self.open(File.identical?(path, absolute) ? path : absolute, &)
    end

    # With a block, closes the database afterwards and returns the block's value.
    # @raise [CorruptFileError] if the file is damaged, is no database, or was written by a later release
    def self.open(path, &) = Lookup.lend(new(path), &)

    # @return [String]
    attr_reader :path

    def initialize(path)
      @path = Lookup.path(path).dup.freeze
      @to_path = File.absolute_path(@path).freeze
      @native = Native::Database.open(@path)
    end

    # @return [String] the absolute path
    attr_reader :to_path

    # @return [Integer] the number of games
    def size = @native.size

    # @param number [Integer] from 0, or from the end if negative
    # @return [Game, nil]
    def [](number)
      games = size
      return unless (-games...games).cover?(Arguments.instance(number, Integer))

      read([number % games]).first
    end

    # Yields each matching game in turn. Takes the options of {PGN.foreach}.
    # @return [Enumerator, nil] an `Enumerator` without a block
    def each(**options, &) = PGN.foreach(self, **options, &)

    # A page of the matching games. Takes the options of {PGN.count}.
    # @param order [String, Array<String, Symbol>, nil] as `by:` of {PGN.sort}; by default, that of their numbers
    # @param offset [Integer] how many games come before the page
    # @param limit [Integer, nil] the most games on the page
    # @return [Array<Game>]
    def games(order: nil, offset: 0, limit: nil, where: nil, **options)
      order = order.nil? ? [] : Bulk::Sort.order(order)
      from = bounded(offset, 'offset')
      to = limit.nil? ? Reader::LARGEST_LIMIT : from + bounded(limit, 'limit')
      where = Reader::Where.query(where, {})
      options[:limit] = [to, *where.to_h[:limit]].min if order.empty? && limit
      numbers, absent_tags = @native.page(Bulk.open(self, where:, **options).list, order, [from, to])
      absent_tags.each { |tag| warn "pgn2: no game has the tag #{tag} to sort by." }
      read(numbers)
    end

    # As {PGN.count}.
    def count(**options) = PGN.count(self, **options)

    # As {PGN.explore}.
    def explore(**options) = PGN.explore(self, **options)

    # As {PGN.stats}.
    def stats(**options) = PGN.stats(self, **options)

    # The players whom `player: name` would find, those with the most games first.
    # @param name [String] by default, every player
    # @param limit [Integer, nil] the most to give
    # @return [Array<Hash{Symbol => Object}>] each with `:name` and `:games`
    def players(name = '', limit: nil)
      most = limit.nil? ? Reader::LARGEST_LIMIT : bounded(limit, 'limit')
      @native.players(Text.utf8(name), most).map { |player, games| { name: player, games: } }
    end

    # Appends the matching games, all or none. Takes the options of {PGN.count}, and `unique:` also drops the games that
    # the file has already.
    # @param sources [String, IO, Database, Array] paths or `IO`s
    # @return [Integer] how many games were added
    # @raise [Errno::EBUSY] if another import is writing to the file
    def import(sources, **options)
      size
      raise Errno::ENOENT.new(path).extend(Error) unless File.exist?(to_path)

      added = Bulk.open(sources, **options).import(to_path, append: true)
      # The path may lead to another file by now.
      @native.follow(to_path)
      added
    end

    # Lets go of the file. Any later question raises {ClosedError}.
    def close = @native.close

    def closed? = @native.closed?

    def inspect = "#<#{self.class} #{path.inspect}#{' (closed)' if closed?}>"

    # @api private
    def stored_input = Reader::Input::Stored.new(path, native: @native)

    private

    def initialize_copy(original)
      @native = Native::Database.open(original.to_path) unless original.closed?
    end

    def read(numbers) = @native.games(numbers).map { |game| Game.from_native(game, path) }

    def bounded(number, name) = [Arguments.at_least(0, number, name), Reader::LARGEST_LIMIT].min
  end
end
