# frozen_string_literal: true

require_relative 'game_command'
require_relative 'engine_options'
require_relative 'tables'

module PGN
  module CLI
    # What the commands that put games to an engine share: the pool, progress, and going on when the engine fails.
    #
    # A subclass does one game's job in `work`, on a thread of the pool, and takes its result in `deliver`, in order.
    class EngineCommand < GameCommand
      include EngineOptions
      include Tables

      USAGE = '[options] [FILE...]'

      private

      def define_options(parser)
        @evals = { replace: false, keep_evals: false }
        engine_options(parser)
        limit_options(parser, Reports::Evaluations::DEFAULT_LIMITS)
        own_options(parser)
        output_option(parser)
        workers_option(parser, self.class::WORK)
        reading_options(parser, shard: true)
        choosing_options(parser)
      end

      def evals_options(parser, replace: "Ask the engine even where a game's own evaluations are complete")
        parser.on('--replace', replace) { @evals[:replace] = true }
        parser.on('--keep-evals', 'Leave the evaluations that moves already have') { @evals[:keep_evals] = true }
      end

      # Yields where results go, once every game is delivered.
      # @return [Integer] the exit status
      def with_engines(paths)
        @done = @failures = 0
        @refusals = Reports::Refusals.new
        @progress_lock = Mutex.new
        status = with_games(paths) do |output|
          EnginePool.open(workers, [player], ->(result) { conclude(*result, output) }) do |pool|
            @progress = Progress.new(stderr, total: count_games(paths), unit: 'games')
            each_game { |game| pool.add { |own_player| [game, attempt(game, own_player)] } }
          end
          @progress.clear
          @refusals.messages(self.class::FAILED).each { mention(_1) }
          yield output if block_given?
        end
        @failures.zero? ? status : BAD_INPUT
      end

      # Results come minutes apart, so the bar makes way for each instead of staying hidden.
      def write_line(output, text)
        @progress_lock.synchronize do
          @progress.clear unless output_path
          output.write(text, "\n")
        end
      end

      # Reading runs far ahead of the engines, so the bar counts searched games instead of bytes.
      def advance(_reader) = nil

      def count_games(paths)
        return unless stderr.tty? && !@shard && !choosing? && !paths.empty? && paths.all? { |path| File.file?(path) }

        paths.sum { |path| PGN.foreach(path, **reader_options, on_error: :skip).count }
      end

      # One game may take minutes, so the bar moves within it.
      def attempt(game, player)
        shown = 0
        show = lambda do |share|
          @progress_lock.synchronize { @progress.update(@done += share - shown) }
          shown = share
        end
        work(game, player.method(:new_game), &show)
      rescue EngineError, InvalidPositionError => e
        e
      ensure
        show.call(1)
      end

      def conclude(game, outcome, output)
        return deliver(game, outcome, output) unless outcome.is_a?(Error)

        outcome.is_a?(Engine::VariantError) ? @refusals.add(outcome) : report_failure(game, outcome)
        pass_over(game, output)
      end

      def report_failure(game, error)
        @failures += 1
        @progress_lock.synchronize { mention "#{game.location}: #{self.class::FAILED}: #{error.message}" }
      end

      def pass_over(_game, _output) = nil
    end
    private_constant :EngineCommand
  end
end
