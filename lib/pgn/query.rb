# frozen_string_literal: true

require_relative '../pgn'

module PGN
  # Which games are wanted, for `where:`. A game must meet every criterion, and an unknown value meets none.
  # Immutable.
  #
  #     query = PGN::Query.new(player: 'kasparov', since: 1997, ends: :checkmate)
  #     PGN.foreach('games.pgn', where: query) { |game| puts game.tags['Event'] }
  class Query
    CRITERIA = Criteria::TABLE.keys.freeze

    # @option criteria [String, Array<String>] :player part of a name, in any case; also `:white` and `:black`
    # @option criteria [Integer] :min_elo of both players; also `:max_elo`
    # @option criteria [String, Array<String>] :result any of these
    # @option criteria [String, Integer, Date] :since a year, month or day, which is included; also `:until`
    # @option criteria [String, Range, Array] :eco any of these codes, their starts or ranges: `'B2'`, `'B20-B99'`
    # @option criteria [Hash] :tag names, each with a value, a range, a `Regexp`, a lambda, `nil` for none, or several
    # @option criteria [Integer] :min_plies of the main line; also `:max_plies`
    # @option criteria [String, Position, Array] :fen each reached on the main line, by any move order
    # @option criteria [String, Array<String>] :material such as `'KRPvKR'`, each reached with either color first
    # @option criteria [Symbol, Array<Symbol>] :ends any of these, from {Game#status} and {Game#claimable_draws}
    # @option criteria [Boolean] :unique only the first of games with the same players, start and moves
    # @option criteria [Array<String>] :unique_by in place of those: `players`, `start`, `moves` or tag names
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

    # @return [Query] with these criteria added, replaced or, for `nil`, removed
    def merge(**criteria)
      Query.new(**@criteria.merge(criteria) { |name, old, new| name == :tag && new.is_a?(Hash) ? old.merge(new) : new })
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
  end
end
