# frozen_string_literal: true

# Reading and writing games.
module PGN
  class << self
    # The games in a string, which is never changed. Takes the options of {foreach}.
    # @return [Array<Game>]
    def parse(text, encoding = nil, **options)
      read(Reader::Input::Literal.new(text), encoding:, **options)
    end

    # All the games of a file or an `IO`. Takes the options of {foreach}.
    # @return [Array<Game>]
    def read(path_or_io, **options)
      games = []
      foreach(path_or_io, **options) { |game| games << game }
      games
    end

    # Yields one game at a time, in memory that depends only on the largest.
    # Takes the criteria of {Query.new}, and:
    #
    # @option options [Encoding, String] :encoding overrides the detected one
    # @option options [Boolean] :strict accept only the standard's import format
    # @option options [Boolean] :validate replay every line while reading
    # @option options [:raise, :skip, #call] :on_error what to do with each {ParseError}
    # @option options [:raise, :skip, #call] :on_warning what to do with each {ParseWarning}; by default, nothing
    # @option options [Query, Hash] :where a query, or criteria and tag names, each with what it must match
    # @option options [Integer] :max_game_bytes
    # @option options [Integer] :max_depth
    # @return [Enumerator, nil] an `Enumerator` without a block
    def foreach(path_or_io, **options, &block)
      reader = Reader.new(path_or_io, **options)
      block ? reader.each(&block) : enum_for(:foreach, path_or_io, **options)
    end

    # Writes games, each followed by a blank line. A path is replaced only when all is written.
    # Takes the options of {Game#to_pgn}.
    # @param games [Game, Enumerable<Game>]
    # @return [Integer] how many were written
    def write(path_or_io, games, **options)
      games = [games] if games.is_a?(Game)
      raise WrongTypeError, "expected games, not #{games.class}" unless games.respond_to?(:each)

      # The games may have come from the path itself, so it counts as an input.
      Destination.new(path_or_io, :pgn, inputs: Reader::Input.path?(path_or_io) ? [path_or_io] : []).open do |io|
        count = 0
        games.each do |game|
          io.write(Serializer.new(game, **options).to_s << "\n")
          count += 1
        end
        count
      end
    end
  end
end
