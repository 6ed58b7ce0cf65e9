# frozen_string_literal: true

require_relative 'engine_command'

module PGN
  module CLI
    # `pgn2 annotate`
    class Annotate < EngineCommand
      EXAMPLE = 'pgn2 annotate games.pgn --engine stockfish --depth 16 -o annotated.pgn'
      WORK = 'Games to annotate'
      FAILED = 'not annotated'

      private

      def own_options(parser)
        evals_options(parser, replace: 'First remove the marks, lines and evaluations of earlier runs')
      end

      def output_format = :pgn

      def plan_output(paths)
        super
        return unless choosing? && @destination.replaces_input?

        raise UsageError, "#{Text.utf8(output_path)} is also the input, and would lose the games that are not chosen"
      end

      def call(paths)
        @totals = Hash.new { |totals, name| totals[name] = Hash.new(0) }
        @search = { **@evals, **limits }
        with_engines(paths).tap { summary_stream.puts averages unless @totals.empty? }
      end

      def work(game, engine, &) = Engine::Annotator.new(engine.call, game, **@search, &)

      def deliver(_original, annotator, output)
        annotator.verdicts.each { |verdict| count(verdict, annotator.game) }
        write(annotator.game, output)
      end

      def write(game, output) = write_line(output, game.to_pgn(format: :export))
      alias pass_over write

      def count(verdict, game)
        side = verdict.player.to_s.capitalize
        name = Text.squeeze(game.tags&.[](side).to_s).gsub(/[[:cntrl:]]/, ' ')
        totals = @totals[['', '?'].include?(name) ? side : name]
        totals[:moves] += 1
        totals[:loss] += verdict.loss
        totals[verdict.mark] += 1
      end

      def averages
        marks = Judgement::MARKS.keys.reverse
        rows = @totals.map do |name, totals|
          [name, totals[:moves], "#{totals[:loss].fdiv(totals[:moves]).round} cp", *totals.values_at(*marks)]
        end
        table([['Player', 'Moves', 'Average loss', *marks], *rows])
      end
    end
  end
end
