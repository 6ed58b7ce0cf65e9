# frozen_string_literal: true

module PGN
  module CLI
    # Draws a position as SVG.
    class Diagram < Command
      USAGE = '[options] FEN'
      EXAMPLE = <<~TEXT
        pgn2 diagram '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1' --arrow a1a8 -o mate.svg
        pgn2 diagram --moves '1. e4 c5' --flip -o sicilian.svg
      TEXT

      private

      def define_options(parser)
        @options = { arrows: [], highlights: [] }
        parser.on('--moves MOVES', 'Play these first, from the FEN or the start') { |moves| @moves = moves }
        parser.on('--size PIXELS', 'The width and height (default: 400)') do |size|
          @options[:size] = whole_number(size, '--size', Render::Diagram::SIZES)
        end
        parser.on('--flip', '--flipped', 'Put Black at the bottom') { @options[:flipped] = true }
        mark_options(parser)
        parser.on('--no-coordinates', 'Leave out the ranks and files') { @options[:coordinates] = false }
        parser.on('--title TEXT', 'Name the diagram, for screen readers') { |title| @options[:title] = title }
        output_option(parser)
      end

      def mark_options(parser)
        parser.on('--last-move MOVE', 'Tint a move, such as e2e4') { |move| @options[:last_move] = move }
        parser.on('--arrow ARROWS', 'Such as e2e4,Rd1h5: G, R, Y or B gives a colour') do |list|
          @options[:arrows].concat(words(list))
        end
        parser.on('--highlight SQUARES', 'Such as e4,Rf7') { |list| @options[:highlights].concat(words(list)) }
      end

      def output_format = :svg

      def call(arguments)
        raise UsageError, "diagram needs a FEN or --moves. See 'pgn2 diagram --help'." if arguments.empty? && !@moves

        position, last_move = play(starting_position(arguments))
        svg = position.to_svg(last_move:, **@options)
        with_output { |out| out.write(svg) }
        OK
      end

      # A diagram need not be a legal position, and an unquoted FEN arrives in pieces.
      def starting_position(arguments)
        fen = arguments.map { Text.utf8(_1) }.join(' ')
        arguments.empty? || fen == 'startpos' ? Position.start : FEN.new(fen).to_position
      end

      def play(start)
        moves = words(Text.utf8(@moves || '').gsub(/\d+\.+/, ' '))
        moves.reduce([start, nil]) { |(position, _), move| [position.move(move), position.describe(move)] }
      end

      def words(list) = Text.utf8(list).scan(/[^,\s]+/)
    end
  end
end
