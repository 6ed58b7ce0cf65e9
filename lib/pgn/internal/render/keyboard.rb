# frozen_string_literal: true

module PGN
  module Render
    # Turns the bytes of key presses into actions.
    class Keyboard
      ESCAPE = "\e"
      KEYS = { 'a' => :back, 'd' => :forward, ' ' => :forward, 'w' => :previous_line, 's' => :next_line,
               'g' => :first, 'G' => :last, 'f' => :flip, 'q' => :quit, "\C-c" => :quit, "\C-d" => :quit }.freeze
      # What follows `ESC [` or `ESC O` for the arrows, Home and End, which terminals spell in several ways.
      SEQUENCES = { 'D' => :back, 'C' => :forward, 'A' => :previous_line, 'B' => :next_line,
                    'H' => :first, '1~' => :first, '7~' => :first, 'F' => :last, '4~' => :last, '8~' => :last }.freeze

      def initialize(input)
        @input = input
      end

      # Waits for a key that means something. The end of the input means `:quit`.
      def action
        loop do
          key = read
          escaped = key == ESCAPE
          key = read while key == ESCAPE
          return :quit unless key

          found = escaped && '[O'.include?(key) ? sequence : KEYS[key]
          return found if found
        end
      end

      private

      def sequence
        text = +''
        while (key = read)
          text << key
          break unless key.match?(/[0-9;]/)
        end
        SEQUENCES[text]
      end

      def read = @input.getbyte&.chr
    end
  end
end
