# frozen_string_literal: true

require_relative 'engine_options'

module PGN
  module CLI
    # `pgn2 match`
    class Match < Command
      include EngineOptions

      USAGE = '[--engine CMD [its options]]... [options]'
      EXAMPLE = <<~TEXT
        pgn2 match --engine fairymax --protocol xboard --games 100 --time 0.1 -o games.pgn
        pgn2 match --engine builtin --option Hash=64 --engine stockfish --option 'Skill Level=5' --clock 10+0.1
      TEXT

      private

      def define_options(parser)
        @match = { games: 10, on_warning: ->(warning) { stderr.puts warning.message } }
        engine_options(parser, "An engine, or 'builtin'; with only one, the built-in engine plays it")
        parser.on('--name NAME', 'Its name in the games') { |name| @engines.last[:name] = name }
        number_option(parser, :games, 'N', 1.., 'Games to play (default: 10)')
        limit_options(parser, { time: 0.1 })
        rule_options(parser)
        opening_options(parser)
        output_option(parser)
        workers_option(parser, 'Games to play')
      end

      def rule_options(parser)
        parser.on('--clock BASE+INC', 'Seconds for each side, and for each move') { @match[:clock] = clock(_1) }
        parser.on('--margin SECONDS', 'How far a clock may be overdrawn') do |text|
          @match[:margin] = seconds(text, '--margin', zero: true)
        end
        number_option(parser, :resign, 'CP', 1.., 'Adjudicate a win when both engines see this lead')
        number_option(parser, :draw, 'CP', 0.., 'Adjudicate a draw when neither sees more than this')
        number_option(parser, :max_moves, 'N', 1.., 'Adjudicate a draw after N moves')
      end

      def opening_options(parser)
        parser.on('--book FILE', 'Take openings from a Polyglot book') { |path| @match[:book] = path }
        number_option(parser, :book_plies, 'N', 1..200, 'Plies to take from it (default: 8)')
        parser.on('--epd FILE', 'Start from the positions of an EPD file') { |path| @match[:epd] = path }
        number_option(parser, :seed, 'N', 0.., 'Choose other openings')
      end

      def number_option(parser, keyword, argument, range, help)
        option = "--#{keyword.to_s.tr('_', '-')}"
        parser.on("#{option} #{argument}", help) { |text| @match[keyword] = whole_number(text, option, range) }
      end

      def clock(text)
        base, increment = text.split('+', 2)
        [seconds(base.to_s, '--clock'), seconds(increment || '0', "--clock's increment", zero: true)]
      end

      def output_format = :pgn

      def origin(_arguments) = super(@match.values_at(:book, :epd).compact)

      def call(arguments)
        raise UsageError, "unexpected '#{arguments.first}': name each engine with --engine" unless arguments.empty?

        result = with_output do |output|
          PGN.match(*opponents, threads:, **@match, **@limits) { |game, match| report(game, match, output) }
        end
        summary_stream.puts result
        OK
      end

      def opponents
        raise UsageError, 'a match takes two engines, not more' if engines.size > 2
        return engines if engines.size == 2

        [(engines.first unless @engines.first[:command]), engines.first]
      end

      def report(game, match, output)
        output.puts game.to_pgn(format: :export), ''
        output.flush
        stderr.puts "Game #{match.size} of #{@match[:games]}: #{game.tags.values_at('White', 'Black').join(' - ')} " \
                    "#{game.result} (#{match.reasons.last}), now #{match.record}"
      end
    end
  end
end
