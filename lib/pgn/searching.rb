# frozen_string_literal: true

# Searching whole databases, on every core.
module PGN
  class << self
    # The number of matching games. Criteria about tags alone leave the moves unchecked, unless `validate: true`.
    #
    # Takes the criteria of {Query.new} and the options of {foreach}, and:
    # @param sources [String, IO, Array] paths or `IO`s
    # @option options [Query, Hash] :where
    # @option options [Integer] :threads by default, all cores
    # @option options [String, Array(Integer, Integer)] :shard such as `'2/8'`, for one part of the input
    # @return [Integer]
    def count(sources, **options) = Bulk.open(sources, **options).count

    # Reads and replays every line of every game. Takes the options of {count}.
    # @return [Check]
    def check(sources, **options) = Bulk.open(sources, **options).check

    # A summary of the matching games, ready for JSON. Takes the options of {count}.
    # Games are replayed, unless `validate: false`.
    # @param top [Integer] how many players and openings to list
    # @return [Hash{Symbol => Object}]
    def stats(sources, top: 10, **options) = Bulk.open(sources, **options).stats(top:)

    # The moves played from a position, the most frequent first. Takes the options of {count}.
    # @param fen [String, Position] by default, the starting position
    # @param moves [String, Array<String>] played from there
    # @return [Array<Hash{Symbol => Object}>]
    def explore(sources, fen: nil, moves: nil, **options) = Bulk.open(sources, **options).explore(fen:, moves:)

    # Copies the matching games, as written. Takes the options of {count}.
    # @param output [String, IO] a path is replaced only when all is written
    # @return [Integer] how many games were written
    def filter(sources, output, **options) = Bulk.open(sources, **options).filter(output)

    # Writes the matching games as a table, or as their positions. Takes the options of {count}.
    # @param output [String, IO] a path is replaced only when all is written
    # @option options [:csv, :jsonl, :fen, :epd] :to by default what the path's extension says, or CSV
    # @option options [:game, :move] :per what a row is
    # @option options [Array<String>] :tags the tag columns
    # @option options [Boolean] :header whether CSV starts with the columns' names
    # @return [Integer] how many games were written
    def export(sources, output, **options)
      layout = Bulk::Layout.new(output, **options.slice(*Bulk::Layout::OPTIONS))
      Bulk.open(sources, **options.except(*Bulk::Layout::OPTIONS)).export(output, layout)
    end
  end
end
