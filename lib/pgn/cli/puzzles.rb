# frozen_string_literal: true

require_relative 'engine_command'

module PGN
  module CLI
    # `pgn2 puzzles`
    class Puzzles < EngineCommand
      EXAMPLE = "pgn2 puzzles my-games.pgn --player 'Rapport, R' -o puzzles.pgn"
      WORK = 'Games to search'
      FAILED = 'not searched'
      FORMATS = %i[pgn epd json].freeze

      private

      def own_options(parser)
        evals_options(parser)
        to_option(parser, FORMATS, "pgn, epd or json (default: by -o's extension, or pgn)")
      end

      def output_format = chosen_format(FORMATS, :pgn)

      # Whether it is right depends on `--to`, which may come later.
      def appends? = false

      def may_replace_input? = false

      def call(paths)
        @finder = Reports::PuzzleFinder.new(Reports::Sides.new(query), **@evals, **limits)
        @games = @found = 0
        @objects = []
        status = with_engines(paths) { |output| output.puts json(@objects) if output_format == :json }
        summary_stream.puts "#{@found} #{@found == 1 ? 'puzzle' : 'puzzles'} from #{count_of_games(@games)}"
        status
      end

      def work(game, engine, &)
        if output_format == :epd && game.variant != :standard
          raise Engine::VariantError, "EPD is for standard chess, not #{Variant.title(game.variant)}"
        end

        @finder.find(game, engine, &)
      end

      def deliver(_game, puzzles, output)
        @games += 1
        @found += puzzles.size
        case output_format
        when :pgn then puzzles.each { write_line(output, _1.to_game.to_pgn(format: :export)) }
        when :epd then puzzles.each { write_line(output, _1.to_epd.to_s) }
        else @objects.concat(puzzles.map(&:as_json))
        end
      end
    end
  end
end
