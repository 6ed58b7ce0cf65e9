# frozen_string_literal: true

require_relative 'engines/openings'
require_relative 'engines/options'
require_relative 'engines/referee'
require_relative 'engines/tally'

module PGN
  module CLI
    # `pgn2 match`
    class Match < Command
      include Engines::Options

      USAGE = '[--engine CMD [its options]]... [options]'
      EXAMPLE = <<~TEXT
        pgn2 match --engine fairymax --protocol xboard --games 100 --time 0.1 -o games.pgn
        pgn2 match --engine builtin --option Hash=64 --engine stockfish --option 'Skill Level=5' --clock 10+0.1
      TEXT

      private

      def define_options(parser)
        engine_options(parser, "An engine, or 'builtin'; with only one, the built-in engine plays it")
        parser.on('--name NAME', 'Its name in the games') { |name| @players.last.name = Text.squeeze(name) }
        @games = 10
        parser.on('--games N', 'Games to play (default: 10)') { |text| @games = whole_number(text, '--games', 1..) }
        limit_options(parser, { time: 0.1 })
        rule_options(parser)
        opening_options(parser)
        output_option(parser)
        workers_option(parser, 'Games to play')
      end

      def rule_options(parser)
        @rules = Engines::Referee::Rules.new(margin: 0)
        parser.on('--clock BASE+INC', 'Seconds for each side, and for each move') { |text| @rules.clock = clock(text) }
        parser.on('--margin SECONDS', 'How far a clock may be overdrawn') do |text|
          @rules.margin = seconds(text, '--margin', zero: true)
        end
        { '--resign CP' => [1, 'Adjudicate a win when both engines see this lead'],
          '--draw CP' => [0, 'Adjudicate a draw when neither sees more than this'],
          '--max-moves N' => [1, 'Adjudicate a draw after N moves'] }.each do |switch, (least, help)|
          option = switch.split.first
          parser.on(switch, help) { |text| @rules[option[2..].tr('-', '_')] = whole_number(text, option, least..) }
        end
      end

      def opening_options(parser)
        @book = @epd = @seed = nil
        @book_plies = 8
        parser.on('--book FILE', 'Take openings from a Polyglot book') { |path| @book = path }
        parser.on('--book-plies N', 'Plies to take from it (default: 8)') do |text|
          @book_plies = whole_number(text, '--book-plies', 1..200)
        end
        parser.on('--epd FILE', 'Start from the positions of an EPD file') { |path| @epd = path }
        parser.on('--seed N', 'Choose other openings') { |text| @seed = whole_number(text, '--seed') }
      end

      def clock(text)
        base, increment = text.split('+', 2)
        [seconds(base.to_s, '--clock'), seconds(increment || '0', "--clock's increment", zero: true)].tap do |clock|
          Engine.check_limits({ clock: clock.sum })
        end
      end

      def output_format = :pgn

      def origin(_arguments) = super([*@book, *@epd])

      def call(arguments)
        raise UsageError, "unexpected '#{arguments.first}': name each engine with --engine" unless arguments.empty?
        raise UsageError, 'give --book or --epd, not both' if @book && @epd

        @rules.limits = clock_alone? ? {} : limits
        with_openings { |openings| with_output { |output| play(openings, output) } }
        summary_stream.puts @tally
        OK
      end

      def clock_alone? = @rules.clock && @limits.empty?

      def with_openings
        random = Random.new(@seed || 0)
        return Polyglot::Book.open(@book) { |book| yield Engines::Openings.book(book, @book_plies, random) } if @book

        yield @epd ? Engines::Openings.epd(@epd, @seed && random) : Engines::Openings.common(random)
      end

      def opponents
        raise UsageError, 'a match takes two engines, not more' if players.size > 2
        return players if players.size == 2

        [player.command ? Engines::Player.new : player.dup, player]
      end

      # Each opening is played twice, with the colours swapped.
      def play(openings, output)
        pair = opponents
        Engines::Pool.open(workers, pair, ->(result) { report(*result, output) }) do |pool|
          pair.each.with_index(1) { |player, seat| player.name += " ##{seat}" } if pair.uniq(&:name).one?
          @tally = Engines::Tally.new(pair.map(&:name))
          (1..@games).each_slice(2).zip(openings) do |rounds, opening|
            rounds.each { |round| pool.add { |*team| [round, referee(round, team, *opening)] } }
          end
        end
      end

      def referee(round, team, start, moves)
        white, black = round.odd? ? team : team.reverse
        tags = { 'Event' => 'Engine match', 'Site' => '?', 'Date' => Time.now.strftime('%Y.%m.%d'),
                 'Round' => round.to_s, 'White' => white.name, 'Black' => black.name, 'Result' => '*' }
        tags['TimeControl'] = @rules.clock.map { |seconds| format('%.10g', seconds) }.join('+') if @rules.clock
        Engines::Referee.new({ white:, black: }, @rules, start, tags).play(moves)
      end

      def report(round, referee, output)
        game = referee.game
        first = round.odd? ? :white : :black
        @tally.add({ first => 1, nil => 0.5 }.fetch(game.winner, 0), referee.forfeit)
        output.puts game.to_pgn(format: :export), ''
        output.flush
        stderr.puts "Game #{round} of #{@games}: #{game.tags.values_at('White', 'Black').join(' - ')} " \
                    "#{game.result} (#{referee.reason}), now #{@tally.record}"
      end
    end
  end
end
