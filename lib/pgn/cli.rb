# frozen_string_literal: true

require_relative 'cli/command'

module PGN
  # The `pgn2` command: finds the subcommand, and turns every failure into a message and an exit status.
  module CLI
    # Each lives in `cli/NAME.rb`, as a {Command} whose class is the name, capitalised.
    GROUPS = {
      'Preparing and improving' => {
        'explore' => 'List the moves played from a position, or a tree of them',
        'stats' => 'Summarise results, lengths, ratings, players and openings',
        'review' => 'Measure how well each side played',
        'annotate' => 'Add evaluations and mark the mistakes in games',
        'puzzles' => 'Make puzzles from the blunders in games',
        'deviations' => "Find where a player's games left a repertoire"
      },
      'Showing games and events' => {
        'view' => 'Make a page that plays through games in a browser',
        'diagram' => 'Draw a position as SVG or PNG, or a game as a GIF',
        'standings' => 'Rank the players of each event'
      },
      'Searching a collection' => {
        'import' => 'Put games in a database file that answers at once',
        'filter' => 'Copy the matching games, as written',
        'count' => 'Count the matching games',
        'export' => 'Write games or moves as CSV, JSON, Parquet, FEN or EPD'
      },
      'Keeping a collection' => {
        'check' => 'Replay every game, and report the bad ones',
        'format' => 'Rewrite games as standard export PGN',
        'dedupe' => 'Keep the best copy of each game',
        'sort' => 'Put games in the order of their tags',
        'merge' => 'Merge games into one tree',
        'split' => 'Split a tree into its lines'
      },
      'Engines, books and tablebases' => {
        'analyse' => 'Analyse a position with an engine',
        'solve' => 'Run an engine on an EPD test suite',
        'match' => 'Play two engines against each other',
        'uci' => 'Run the built-in engine for a chess GUI',
        'book' => 'Build, merge and probe Polyglot opening books',
        'probe' => 'Look a position up in Syzygy tablebases',
        'perft' => 'Count the move paths from a position'
      }
    }.freeze
    private_constant :GROUPS
    COMMANDS = GROUPS.values.reduce(:merge).freeze

    INTERRUPTED = 130

    class << self
      # @return [Integer] the exit status
      def run(arguments, stdin: $stdin, stdout: $stdout, stderr: $stderr)
        dispatch(arguments.dup, stdin:, stdout:, stderr:).tap { unless_closed { stdout.flush } }
      rescue Errno::EPIPE
        Command::OK
      rescue Interrupt
        INTERRUPTED
      rescue StandardError => e
        unless_closed { stderr.puts "pgn2: #{describe(e)}" }
        bad_input?(e) ? Command::BAD_INPUT : Command::WRONG_CALL
      end

      # @return [String] a hint that names the nearest of `known`, or nothing
      def suggestion(word, known)
        require 'did_you_mean'
        nearest = DidYouMean::SpellChecker.new(dictionary: known).correct(word).first
        nearest ? " Did you mean '#{nearest}'?" : ''
      end

      private

      # The exit status is settled by now, whether or not anyone still reads.
      def unless_closed
        yield
      rescue Errno::EPIPE
        nil
      end

      def dispatch(arguments, stdin:, stdout:, stderr:)
        name = arguments.shift
        case name
        when nil then stderr.puts(overview)
        when '--version', '-v', 'version' then stdout.puts("pgn2 #{VERSION}")
        when '--help', '-h', 'help'
          return dispatch([arguments.first, '--help'], stdin:, stdout:, stderr:) if COMMANDS.key?(arguments.first)

          stdout.puts(overview)
        else return command(name).new(name, stdin:, stdout:, stderr:).run(arguments)
        end
        name ? Command::OK : Command::WRONG_CALL
      end

      def command(name)
        unless COMMANDS.key?(name)
          hint = suggestion(Text.utf8(name), COMMANDS.keys)
          raise UsageError, "unknown command '#{Text.utf8(name)}'.#{hint} 'pgn2 --help' lists them."
        end

        require_relative "cli/#{name}"
        const_get(name.capitalize, false)
      end

      def overview
        groups = GROUPS.map { |heading, jobs| ["#{heading}:", *jobs.map { |name, job| "  #{name.ljust(11)} #{job}" }] }
        <<~TEXT
          Usage: pgn2 COMMAND [options]

          #{groups.map { |lines| lines.join("\n") }.join("\n\n")}

          Example: pgn2 check games.pgn
          'pgn2 COMMAND --help' shows a command's options.
        TEXT
      end

      def bad_input?(error)
        return !error.is_a?(Engine::NotFoundError) if error.is_a?(EngineError)

        [ParseError, CorruptFileError, MissingTableError].any? { |kind| error.is_a?(kind) }
      end

      # Ruby names the C function that failed, which tells a user nothing.
      def describe(error) = Text.utf8(error.message).sub(/ @ \w+ - /, ' - ')
    end
  end
end
