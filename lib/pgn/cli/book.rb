# frozen_string_literal: true

module PGN
  module CLI
    # `pgn2 book`: finds which of its own commands is meant.
    class Book < Command
      ACTIONS = {
        'build' => 'Build a Polyglot book from games',
        'merge' => 'Merge Polyglot books into one',
        'probe' => "List a Polyglot book's moves for a position"
      }.freeze

      # What the three share.
      module Action
        private

        def summary = ACTIONS.fetch(name.split.last)

        # A book is binary, so it goes to standard output only if that is a pipe or a file.
        def expect_somewhere_to_write
          return if output_path
          raise UsageError, 'give -o FILE: a book cannot be shown in a terminal' if stdout.tty?

          stdout.binmode
        end

        def counted(number, noun) = "#{number} #{noun}#{'s' unless number == 1}"
      end

      def initialize(name, stdin:, stdout:, stderr:)
        super
        @streams = { stdin:, stdout:, stderr: }
      end

      def run(arguments)
        action, *rest = arguments
        return action_class(action).new("#{name} #{action}", **@streams).run(rest) if ACTIONS.key?(action)

        asked = %w[--help -h help].include?(action)
        unless asked || action.nil?
          hint = CLI.suggestion(Text.utf8(action), ACTIONS.keys)
          raise UsageError, "unknown command 'book #{Text.utf8(action)}'.#{hint} 'pgn2 book --help' lists them."
        end

        (asked ? stdout : stderr).puts(overview)
        asked ? OK : WRONG_CALL
      end

      private

      def action_class(action)
        require_relative "book/#{action}"
        Book.const_get(action.capitalize, false)
      end

      def overview
        <<~TEXT
          Usage: pgn2 book COMMAND [options]

          #{ACTIONS.map { |action, job| "  #{action}  #{job}" }.join("\n")}

          Example:
              pgn2 book build games.pgn -o book.bin

          'pgn2 book COMMAND --help' shows a command's options.
        TEXT
      end
    end
  end
end
