# frozen_string_literal: true

module PGN
  module Render
    # Steps through a game by key. Either stream may be a pipe or a file instead of a terminal.
    class Terminal
      # To the alternate screen with the cursor hidden, and back.
      ENTER = "\e[?1049h\e[?25l"
      LEAVE = "\e[?25h\e[?1049l"

      def initialize(game, input:, output:, flipped:)
        raise WrongTypeError, "input must be an IO, not #{input.class}" unless input.respond_to?(:getbyte)
        raise WrongTypeError, "output must be an IO, not #{output.class}" unless output.respond_to?(:write)

        @game = game
        @input = input
        @output = output
        @flipped = flipped
        capable = terminal?(output) && ENV.fetch('TERM', nil) != 'dumb'
        @screen = Screen.new(game, color: capable && ENV.fetch('NO_COLOR', '').empty?)
        # Keys from a pipe end at once, and the alternate screen would take every board away with it.
        @full_screen = capable && terminal?(input)
      end

      def run
        @game.uci_moves # An illegal move raises now, rather than halfway through.
        @node = @game.root
        require 'io/console' if terminal?(@input)
        terminal?(@input) ? @input.raw { on_own_screen { follow_keys } } : follow_keys
        nil
      end

      private

      def terminal?(io) = io.respond_to?(:tty?) && io.tty?

      def on_own_screen
        show(ENTER) if @full_screen
        yield
      ensure
        show(LEAVE) if @full_screen
      end

      def follow_keys
        keyboard = Keyboard.new(@input)
        loop do
          draw
          action = keyboard.action
          break if action == :quit

          action == :flip ? @flipped = !@flipped : @node = destination(action) || @node
        end
      end

      def destination(action)
        case action
        when :back then @node.parent
        when :forward then @node.next
        when :first then @game.root
        when :last then @node.main_line.to_a.last
        else sibling(action == :next_line ? 1 : -1)
        end
      end

      def sibling(offset)
        siblings = @node.root? ? [@node] : @node.parent.children
        siblings[(siblings.index { |node| node.move.equal?(@node.move) } + offset) % siblings.size]
      end

      def draw
        # A terminal in raw mode no longer returns the carriage by itself.
        newline = terminal?(@input) && terminal?(@output) ? "\r\n" : "\n"
        return show([*@screen.lines(@node, flipped: @flipped), '', ''].join(newline)) unless @full_screen

        show("\e[H#{@screen.lines(@node, flipped: @flipped, **window).join("\e[K#{newline}")}\e[J")
      end

      def window
        rows, columns = @output.winsize
        rows.positive? && columns > 1 ? { rows:, columns: } : {}
      end

      def show(text)
        @output.write(text)
        @output.flush if @output.respond_to?(:flush)
      end
    end
  end
end
