# frozen_string_literal: true

module PGN
  module Reports
    # What {PGN.review} and {PGN.puzzles} share: an engine's work on many games at once, with results in order.
    class EngineWork
      SEARCH_OPTIONS = %i[depth nodes time replace keep_evals].freeze

      # @return [Hash] the limits, and what to do with the games' own evaluations
      attr_reader :search

      def initialize(sources, engine: nil, threads: nil, **options)
        @search = options.slice(*SEARCH_OPTIONS).compact
        @games = Games.new(sources, **options.except(*SEARCH_OPTIONS))
        @threads = Reader.thread_count(threads)
        @engine = engine
      end

      def query = @games.query

      # @param job [#call] takes a game and something that gives an engine
      # @yieldparam game [Game]
      # @yieldparam result [Object] the job's
      def each(job)
        refusals = Refusals.new
        each_outcome(job) do |game, outcome|
          outcome.is_a?(Engine::VariantError) ? refusals.add(outcome) : yield(game, outcome)
        end
        warn(*refusals.messages('left out'))
      end

      private

      def attempt(job, game, engine)
        job.call(game, engine)
      rescue Engine::VariantError => e
        e
      end

      def each_outcome(job)
        return @games.each { |game| yield game, attempt(job, game, -> { @engine }) } if @engine.is_a?(Engine)

        EnginePool.open(@threads, [EnginePlayer.from(@engine)], ->(result) { yield(*result) }) do |pool|
          @games.each { |game| pool.add { |player| [game, attempt(job, game, player.method(:new_game))] } }
        end
      end
    end
  end
end
