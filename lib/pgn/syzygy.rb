# frozen_string_literal: true

require_relative 'internal/lookup'

module PGN
  # Syzygy endgame tablebases, for up to seven pieces. Threads may share one set.
  #
  # A position may also be given as a FEN, as a {Node}, or as a {Game}, which stands for the end of its main line.
  # A probe raises {MissingTableError} if no table holds the position, and {CorruptFileError} if one is damaged.
  class Syzygy
    # What a move gets for the side that makes it. `wdl` and `dtz` are `nil` if its table is missing.
    Entry = Struct.new(:uci, :san, :wdl, :dtz)

    # Lists the tables in `folders`, or else in `$SYZYGY_PATH`. Each is read when it is first needed.
    # With a block, closes them afterwards and returns the block's value.
    def self.open(*folders, &) = Lookup.lend(new(*folders), &)

    # @return [Array<String>]
    attr_reader :folders

    def initialize(*folders)
      names = folders.empty? ? [ENV.fetch('SYZYGY_PATH', '')] : folders.flatten.map { |name| Lookup.path(name) }
      @folders = names.flat_map { |name| split(name) }.freeze
      raise InvalidArgumentError, 'no folder of Syzygy tables: name one, or set SYZYGY_PATH' if @folders.empty?

      @native = Native::Tablebase.open(@folders)
    end

    # @return [Integer] the most pieces in any table, kings included, or 0 if there is none
    def max_pieces = @native.max_pieces

    # The result for the side to move: 2 for a win, 0 for a draw and -2 for a loss. 1 and -1 are a win and
    # a loss that the fifty-move rule turns into draws.
    # @param clock [Boolean] count from the position's own fifty-move clock, rather than from 0
    def wdl(position, clock: false) = @native.wdl(Lookup.position(position), clock)

    # @return [Integer] plies to a capture, a pawn move or mate, with the sign of {#wdl}
    def dtz(position) = @native.dtz(Lookup.position(position))

    # @return [String, nil] in UCI: the quickest way on to a win, a move that holds a draw, or the longest defence
    def best_move(position) = @native.best_move(Lookup.position(position))

    # @return [Array<String>] in UCI: the best moves of both sides as far as mate, or none for a draw
    def main_line(position) = @native.main_line(Lookup.position(position))

    # @return [Array<Entry>] every legal move, the best first, judged with the position's own fifty-move clock
    def entries(position)
      native = Lookup.position(position)
      rows = @native.moves(native)
      # With nothing to tell, name the table that is missing.
      @native.best_move(native) if rows.none?(&:last)
      rows.map { |row| Entry.new(*row).freeze }
    end

    # Lets go of the files. Any later probe raises {ClosedError}.
    def close = @native.close

    def closed? = @native.closed?

    def inspect = "#<#{self.class} #{folders.map(&:inspect).join(', ')}#{' (closed)' if closed?}>"

    private

    # Engines take several folders in one string, as PATH holds them.
    def split(name)
      return [name.dup.freeze] if File.directory?(name)

      name.b.split(File::PATH_SEPARATOR).reject(&:empty?).map { |part| part.force_encoding(name.encoding).freeze }
    end
  end
end
