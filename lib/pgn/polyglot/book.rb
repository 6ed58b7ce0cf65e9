# frozen_string_literal: true

module PGN
  module Polyglot
    # A move of a book. A `weight` of 0 means that it is never to be played.
    Entry = Struct.new(:uci, :san, :weight, :learn)

    # A move as the file holds it, under its position's {Polyglot.key}. In most books castling is `e1h1`, and `uci` is
    # `nil` for a record that holds no move.
    Record = Struct.new(:key, :uci, :weight, :learn)

    # An opening book that is open for reading. Threads may share one.
    #
    # A position may also be given as a FEN, as a {Node}, or as a {Game}, which stands for the end of its main line.
    class Book
      include Enumerable

      RECORDS_AT_ONCE = 1024
      private_constant :RECORDS_AT_ONCE

      # With a block, closes the book afterwards and returns the block's value.
      # @raise [CorruptFileError] if the file is empty, cut short or no book
      def self.open(path, &) = Lookup.lend(new(path), &)

      # @return [String]
      attr_reader :path

      def initialize(path)
        @path = Lookup.path(path).dup.freeze
        @native = Native::Book.open(@path)
      end

      # @return [Integer] the number of records, for all positions
      def size = @native.size

      # Yields each {Record} of all positions, in the order of their keys.
      # @return [self, Enumerator] an `Enumerator` without a block
      def each
        return enum_for(:each) { size } unless block_given?

        (0...size).step(RECORDS_AT_ONCE) do |first|
          @native.records(first, RECORDS_AT_ONCE).each { |row| yield Record.new(*row).freeze }
        end
        self
      end

      # @return [Array<Entry>] the book's legal moves for the position, the heaviest first
      def entries(position) = @native.entries(Lookup.position(position)).map { |row| Entry.new(*row).freeze }

      # @return [Entry, nil] the heaviest move, unless there is none that may be played
      def best(position) = entries(position).find { |entry| entry.weight.positive? }

      # @return [Entry, nil] a move chosen in proportion to its weight
      def sample(position, random: Random)
        raise WrongTypeError, "random: must be a Random, not #{random.class}" unless random.respond_to?(:rand)

        choices = entries(position)
        total = choices.sum(&:weight)
        return if total.zero?

        point = random.rand(total)
        choices.find { |entry| (point -= entry.weight).negative? }
      end

      # Lets go of the file. Any later look-up raises {ClosedError}.
      def close = @native.close

      def closed? = @native.closed?

      def inspect = "#<#{self.class} #{path.inspect}#{' (closed)' if closed?}>"
    end
  end
end
