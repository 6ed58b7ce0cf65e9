# frozen_string_literal: true

require_relative '../pgn'
require_relative 'internal/conjunction'

module PGN
  # Which games are wanted, for `where:`. A game must meet every criterion, and an unknown value meets none.
  # Immutable.
  #
  #     query = PGN::Query.new(player: 'kasparov', since: 1997, ends: :checkmate)
  #     PGN.foreach('games.pgn', where: query) { |game| puts game.tags['Event'] }
  class Query
    CRITERIA = Criteria::TABLE.keys.freeze

    # @param text [String] in the query language, such as `'WhiteElo >= 2600 and position(Nd5)'`
    # @return [Query]
    # @raise [QueryError] with a caret under the mistake
    def self.parse(text) = new(where: Text.utf8(text))

    # @option criteria [String, Array<String>] :where in the query language; also `:where_file`, by its path
    # @option criteria [String, Array<String>] :player part of a name, or its words in any order, whatever their case
    #   and accents; also `:white` and `:black`
    # @option criteria [String, Array<String>] :opponent with one of those three, the other side's name
    # @option criteria [Integer] :min_elo of both players; also `:max_elo`
    # @option criteria [String, Array<String>] :result any of these
    # @option criteria [String, Integer, Date] :since a year, month or day, which is included; also `:until`
    # @option criteria [String, Range, Array] :eco any of these codes, their starts or ranges: `'B2'`, `'B20-B99'`
    # @option criteria [String, Array<String>] :opening part of the name that the moves give
    # @option criteria [String, Array<String>] :event part of the tag
    # @option criteria [Symbol, Array<Symbol>] :speed any of these, such as `:blitz`, by the `TimeControl` tag
    # @option criteria [Symbol, Array<Symbol>] :variant any of these, such as `:atomic`, `:standard` or `:chess960`
    # @option criteria [Hash] :tag names, each with a value, a range, a `Regexp`, a lambda, `nil` for none, or several
    # @option criteria [Integer] :min_plies of the main line; also `:max_plies`
    # @option criteria [String, Position, Array] :fen each reached on the main line, by any move order
    # @option criteria [String, Array<String>] :moves the same, for the position after this line
    # @option criteria [String, Array<String>] :material such as `'KRPvKR'`, each reached with either color first
    # @option criteria [Symbol, Array<Symbol>] :ends any of these, from {Game#status} and {Game#claimable_draws}
    # @option criteria [Integer, Range, String, Array] :games by number in the input, from 1: `[3, 100..200]`
    # @option criteria [Boolean] :invert choose the games that fail the tests above instead
    # @option criteria [Boolean] :unique only the first of games with the same players, start and moves
    # @option criteria [Array<String>] :unique_by in place of those: `players`, `start`, `moves` or tag names
    # @option criteria [Integer] :sample so many of the chosen games, at random; another `:seed` draws others
    # @option criteria [Integer] :limit stop after this many games
    def initialize(**criteria)
      unknown = criteria.keys - CRITERIA
      Arguments.refuse(unknown.first, "a criterion: one of #{CRITERIA.join(', ')}") unless unknown.empty?

      @criteria = Criteria.normalize(criteria.compact)
      native
      freeze
    end

    # @return [Hash{Symbol => Object}] the criteria, which {.new} takes again
    def to_h = @criteria.dup

    # A keyword replaces the criterion of its name, or removes it if `nil`. Only texts of the query language add up,
    # and the tests of different tags.
    # @param others [Array<Query>] each must hold as well
    # @return [Query]
    # @raise [InvalidArgumentError] if no single query can hold the criteria of two
    def merge(*others, **criteria)
      all = others.reduce(@criteria) { |mine, other| Conjunction.of(mine, Arguments.instance(other, Query).to_h) }
      Query.new(**all.merge(criteria) { |name, old, new| merged(name, old, new) })
    end

    def ==(other) = other.is_a?(Query) && to_h == other.to_h
    alias eql? ==

    def hash = @criteria.hash

    def inspect = "#<PGN::Query#{@criteria.map { |name, value| " #{name}: #{value.inspect}" }.join(',')}>"

    # @api private
    def native(**options) = Criteria.native(@criteria, **options)

    # The objects behind the tag tests that {#native} leaves to Ruby.
    # @api private
    def hosted_tests = Reader::Where.tests(@criteria.fetch(:tag, {})).last

    private

    def merged(name, old, new)
      return old.merge(new) if name == :tag && new.is_a?(Hash)

      name == :where && old && new ? Array(old) | Array(new) : new
    end
  end
end
