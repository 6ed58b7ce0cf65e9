# frozen_string_literal: true

%w[place indexed_line fork walk copy commands nag merged_comment merged_prose notes merge split positions
   hash_reader hash_writer].each { |part| require_relative "tree/#{part}" }

module PGN
  # What the nodes of one game remember about its arrays of moves.
  #
  # The arrays are the only truth. A {Place}, an {IndexedLine} and a {Fork} hold hints, which the gem's own edits
  # keep good. Once the game's moves are {Game::HandedOut}, the hints are checked on use: one comparison for each
  # variation that encloses the move. A hint that fails is put right by looking through the whole game.
  #
  # @api private
  class Tree
    attr_reader :game, :root
    # The {PositionCache} of the main line.
    attr_reader :positions

    def initialize(game)
      @game = game
      @positions = game.__send__(:position_cache)
      @places = {}.compare_by_identity
      @lines = {}.compare_by_identity
      @root = Root.new(self)
    end

    def moves = @game.__send__(:own_moves)
    def hand_out_moves = @game.__send__(:hand_out_moves)
    def hand_out_notations = @game.__send__(:hand_out_notations)
    def notations_handed_out? = @game.__send__(:notations_handed_out?)
    def refuse_if_frozen = @game.__send__(:refuse_if_frozen)
    def recheck_nodes? = @game.__send__(:recheck_nodes?)

    def main_line = line(moves).tap { |line| line.fork = nil }

    # The one {IndexedLine} for an array of moves.
    def line(moves) = @lines[moves] || CacheLock.hold { @lines[moves] ||= IndexedLine.new(self, moves) }

    # The place that `move` has always had, unless the same object also stands elsewhere in the game.
    def place_for(move, line, index)
      known = @places[move]
      return CacheLock.hold { @places[move] ||= Place.new(self, move).move_to(line, index) } unless known

      known.in_place? && !known.at?(line, index) ? Place.new(self, move) : known
    end

    def forget(place)
      @places.delete(place.move) if @places[place.move].equal?(place)
      @lines.delete(place.line.moves) if place.index.zero? && place.line.fork
      place.deleted = true
    end

    # Visiting a place puts its hint right.
    def locate_all = root.locate.each_below { nil }

    # Drops every position if the game's tags now give another start.
    # @return [PositionCache::Entry] the start
    def notice_start
      start = @positions.from_native(@game.__send__(:native_start)).start
      @lines.each_value(&:forget_positions) unless start.equal?(@start)
      @start = start
    end
  end
  private_constant :Tree
end
