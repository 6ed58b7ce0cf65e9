# frozen_string_literal: true

require_relative 'internal/lookup'
require_relative 'polyglot/book'
require_relative 'internal/polyglot/writer'

module PGN
  # Polyglot opening books, the `.bin` files that engines and GUIs share.
  module Polyglot
    class << self
      # @param position [Position, Game, Node, String]
      # @return [Integer] the format's 64-bit key
      def key(position) = Native::Book.key(Lookup.position(position))

      # Writes a book of the openings of some games, in memory that does not depend on how many.
      # A move's weight is 2 for each win and 1 for each draw. Takes the options of {PGN.count}.
      # @param pgn_paths one or several paths or `IO`s
      # @param out_path a path, which is replaced only when all is written, or an `IO`
      # @param max_ply [Integer] the half-moves to take from each game
      # @param min_games [Integer] how often a move must have been played in its position
      # @param validate [Boolean] replay every line to its end, rather than only the moves that are taken
      # @return [Integer] the number of moves written
      def build(pgn_paths, out_path, max_ply: Writer::DEFAULTS[:max_ply], min_games: Writer::DEFAULTS[:min_games],
                validate: false, threads: nil, **options)
        sources = list(pgn_paths)
        games = Bulk.open(sources, validate:, threads:, **options)
        raise InvalidArgumentError, 'no games to build a book from' if sources.empty?

        Destination.new(out_path, :book, inputs: sources).open do |out|
          Writer.build(out, max_ply:, min_games:) { |ledger| games.tally(ledger) }
        end
      end

      # Writes one book with the positions of several. It may replace one of them.
      # @param overlap [:sum, :first] for a position in several books: add up the weights of each move,
      #   or keep only the moves of the first book that has it
      # @return [Integer] the number of moves written
      def merge(book_paths, out_path, overlap: :sum)
        paths = list(book_paths).map { |path| Lookup.path(path) }
        Destination.new(out_path, :merged_book, inputs: paths).open { |out| Writer.merge(paths, out, overlap:) }
      end

      private

      # Not `Array()`, which would read the lines of an `IO`.
      def list(sources) = sources.is_a?(Enumerable) && !sources.respond_to?(:read) ? sources.to_a : [sources]
    end
  end
end
