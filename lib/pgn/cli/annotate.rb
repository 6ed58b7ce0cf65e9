# frozen_string_literal: true

require_relative 'game_command'
require_relative 'engine_options'

module PGN
  module CLI
    # `pgn2 annotate`
    class Annotate < GameCommand
      include EngineOptions

      USAGE = '[options] [FILE...]'
      EXAMPLE = 'pgn2 annotate games.pgn --engine stockfish --depth 16 -o annotated.pgn'

      private

      def define_options(parser)
        @replace = @keep_evals = false
        engine_options(parser)
        limit_options(parser, { depth: 12 })
        parser.on('--replace', 'First remove the marks, lines and evaluations of earlier runs') { @replace = true }
        parser.on('--keep-evals', 'Leave the evaluations that moves already have') { @keep_evals = true }
        output_option(parser)
        workers_option(parser, 'Games to annotate')
        reading_options(parser, shard: true)
        choosing_options(parser)
      end

      def output_format = :pgn

      def plan_output(paths)
        super
        return unless choosing? && @destination.replaces_input?

        raise UsageError, "#{Text.utf8(output_path)} is also the input, and would lose the games that are not chosen"
      end

      def call(paths)
        @totals = Hash.new { |totals, name| totals[name] = Hash.new(0) }
        @done = @failures = 0
        search_limits = limits
        status = with_games(paths) do |output|
          EnginePool.open(workers, [player], ->(result) { deliver(*result, output) }) do |pool|
            @progress = Progress.new(stderr, total: count_games(paths), unit: 'games')
            each_game { |game| pool.add { |annotator| [game, annotate(game, annotator, search_limits)] } }
          end
        end
        summary_stream.puts averages unless @totals.empty?
        @failures.zero? ? status : BAD_INPUT
      end

      # Reading runs far ahead of the engines, so the bar counts finished games instead of bytes.
      def advance(_reader) = nil

      def count_games(paths)
        return unless stderr.tty? && !@shard && !choosing? && !paths.empty? && paths.all? { |path| File.file?(path) }

        paths.sum { |path| PGN.foreach(path, **reader_options, on_error: :skip).count }
      end

      def annotate(game, annotator, limits)
        Engine::Annotator.new(annotator.new_game, game, replace: @replace, keep_evals: @keep_evals, **limits)
      rescue EngineError, InvalidPositionError => e
        e
      end

      def deliver(game, outcome, output)
        if outcome.is_a?(Error)
          @failures += 1
          @progress.clear
          stderr.puts "#{game.location}: not annotated: #{outcome.message}"
        else
          game = outcome.game
          outcome.verdicts.each { |verdict| count(verdict, game) }
        end
        output.write(game.to_pgn(format: :export), "\n")
        @progress.update(@done += 1)
      end

      def count(verdict, game)
        side = verdict.player.to_s.capitalize
        name = Text.squeeze(game.tags&.[](side).to_s).gsub(/[[:cntrl:]]/, ' ')
        totals = @totals[['', '?'].include?(name) ? side : name]
        totals[:moves] += 1
        totals[:loss] += verdict.loss
        totals[verdict.mark] += 1
      end

      def averages
        marks = Engine::Annotator::MARKS.keys.reverse
        rows = @totals.map do |name, totals|
          [name, totals[:moves], "#{totals[:loss].fdiv(totals[:moves]).round} cp", *totals.values_at(*marks)]
        end
        table([['Player', 'Moves', 'Average loss', *marks], *rows].map { |row| row.map(&:to_s) })
      end

      def table(rows)
        first, *widths = rows.transpose.map { |column| column.map(&:size).max }
        rows.map do |name, *figures|
          [name.ljust(first), *figures.zip(widths).map { |figure, width| figure.rjust(width) }].join('  ')
        end
      end
    end
  end
end
