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
        pgn2 match --engine ./new --engine ./old --clock 10+0.1 --sprt 0,5 -o games.pgn
      TEXT

      private

      def define_options(parser)
        @match = { on_warning: ->(warning) { stderr.puts warning.message } }
        engine_options(parser, "An engine, or 'builtin'; with only one, the built-in engine plays it")
        parser.on('--name NAME', 'Its name in the games') { |name| @engines.last[:name] = name }
        number_option(parser, :games, 'N', 1.., 'Games to play (default: 10, or no limit with --sprt)')
        sprt_options(parser)
        limit_options(parser, { time: 0.1 })
        variant_option(parser) { |variant| @match[:variant] = variant }
        rule_options(parser)
        opening_options(parser)
        output_option(parser)
        workers_option(parser, 'Games to play')
      end

      def sprt_options(parser)
        @sprt = {}
        parser.on('--sprt ELO0,ELO1', 'Play until a sequential test accepts one of two Elo differences') do |text|
          raise UsageError, "--sprt takes two numbers, as in 0,5, not '#{text}'" unless text.count(',') == 1

          @sprt[:elo0], @sprt[:elo1] = text.split(',', 2).map { |bound| number(bound, '--sprt') }
        end
        parser.on('--sprt-model NAME', PGN::Match::SPRT::MODELS,
                  'Their scale: logistic (default) or normalized') { |model| @sprt[:model] = model }
        { alpha: 'ELO1', beta: 'ELO0' }.each do |risk, bound|
          parser.on("--sprt-#{risk} P", "The chance of wrongly accepting #{bound} (default: 0.05)") do |text|
            @sprt[risk] = number(text, "--sprt-#{risk}")
          end
        end
      end

      def number(text, option)
        Float(text, exception: false) or raise UsageError, "#{option} takes numbers, not '#{text}'"
      end

      def sprt
        return if @sprt.empty?

        @sprt.key?(:elo0) ? @sprt : raise(UsageError, "--sprt-#{@sprt.keys.first} needs --sprt ELO0,ELO1")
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
          PGN.match(*opponents, threads:, sprt:, **@match, **@limits) { |game, match| report(game, match, output) }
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
        stderr.puts "Game #{[match.size, *most_games].join(' of ')}: " \
                    "#{game.tags.values_at('White', 'Black').join(' - ')} #{game.result} (#{match.reasons.last}), " \
                    "now #{match.record}#{", #{match.sprt.progress}" if match.sprt && match.size.even?}"
      end

      def most_games = @match[:games] || (PGN::Match::DEFAULT_GAMES if @sprt.empty?)
    end
  end
end
