# frozen_string_literal: true

%w[place line fork walk copy commands nag notes merge split positions hash_reader hash_writer].each do |part|
  require_relative "tree/#{part}"
end

module PGN
  # What the nodes of one game remember about its arrays of moves.
  #
  # The arrays are the only truth, and anyone may edit them unannounced. So a {Place}, a {Line} and a {Fork}
  # hold only hints, which are checked on use: one comparison for each variation that encloses the move,
  # however long the lines are. A hint that fails is put right by looking through the whole game.
  #
  # @api private
  class Tree
    attr_reader :game, :root

    def initialize(game)
      @game = game
      @places = {}.compare_by_identity
      @lines = {}.compare_by_identity
      @root = Root.new(self)
    end

    def main_line = line(game.moves).tap { |line| line.fork = nil }

    # The one {Line} for an array of moves.
    def line(moves) = @lines[moves] ||= Line.new(self, moves)

    # The place that `move` has always had, unless the same object also stands elsewhere in the game.
    def place_for(move)
      known = @places[move]
      return @places[move] = Place.new(self, move) unless known

      known.seated? ? Place.new(self, move) : known
    end

    def forget(place)
      @places.delete(place.move) if @places[place.move].equal?(place)
      @lines.delete(place.line.moves) if place.index.zero? && place.line.fork
      place.deleted = true
    end

    # Visiting a place seats it.
    def reseat = root.locate.each_below { nil }

    # The native starting position: the same object for as long as the game starts there.
    def start
      current = game.__send__(:native_start)
      identity = [current.fen, current.chess960?]
      @start = current unless identity == @identity
      @identity = identity
      @start
    end
  end
  private_constant :Tree
end
