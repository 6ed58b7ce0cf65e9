# frozen_string_literal: true

module PGN
  module Render
    # One node of a game as lines of text: the board, the move and its comment.
    class Screen
      HELP = '←/a back  →/d forward  ↑↓ variations  f flip  q quit'
      # From the 256-colour palette: the light and the dark square of each kind. Both armies must show on all.
      BACKGROUNDS = { plain: [180, 137], moved: [143, 100], check: [167, 167] }.freeze
      WHITE = 231
      BLACK = 16

      def initialize(game, color:)
        @game = game
        @color = color
      end

      # @return [Array<String>] with the comment cut to fit `rows`, if that is given
      def lines(node, flipped:, columns: 80, rows: nil)
        top = [printable(Caption.title(@game))[0, columns], '', *board(node, flipped), '', move(node), *choices(node)]
        comment = wrap(comment(node), columns - 1)
        room = rows ? [rows - top.size - 2, 1].max : comment.size
        comment = [*comment.first(room - 1), "#{comment[room - 1].chop}…"] if comment.size > room
        [*top, *comment, '', HELP]
      end

      private

      def board(node, flipped)
        pieces = Squares.pieces(node.position)
        kinds = kinds_of_square(node)
        rows = Squares.in_view(flipped).each_slice(8).to_a
        ranks = rows.map do |row|
          "#{row.first[1]} #{row.map { |square| cell(square, pieces[square], kinds[square]) }.join}"
        end
        [*ranks, "  #{rows.last.map { |square| cell_width(square[0]) }.join}"].map(&:rstrip)
      end

      def kinds_of_square(node)
        kinds = Hash.new(:plain)
        LastMove.of(node).each { |square| kinds[square] = :moved }
        kinds.merge(Squares.checked_king(node.position) => :check)
      end

      def cell(square, piece, kind)
        return cell_width(Board::UNICODE_PIECES.fetch(piece)) unless @color

        # Solid figurines for both sides: hollow ones would show the square through them.
        figurine = piece ? Board::UNICODE_PIECES.fetch(piece.downcase) : ' '
        background = BACKGROUNDS.fetch(kind)[Squares.dark?(square) ? 1 : 0]
        "\e[48;5;#{background};38;5;#{piece&.match?(/[A-Z]/) ? WHITE : BLACK}m#{cell_width(figurine)}\e[0m"
      end

      def cell_width(character) = @color ? " #{character} " : "#{character} "

      def move(node)
        text = node.root? ? Caption.turn(node.position) : Caption.move(node)
        result = @game.result unless node.next || !node.main_line? || @game.result == '*'
        notes = [('(variation)' unless node.main_line?), node.eval&.white, result].compact
        [@color ? "\e[1m#{printable(text)}\e[0m" : printable(text), *notes.map { printable(_1.to_s) }].join('  ')
      end

      def choices(node)
        others = node.root? ? [] : node.parent.children.reject { |sibling| sibling.move.equal?(node.move) }
        others.empty? ? [] : [printable("Instead: #{others.map { |other| Caption.move(other) }.join(', ')}")]
      end

      def comment(node) = printable([Caption.starting_text(node), Caption.notes(node).text].compact.join(' '))

      def wrap(text, width) = text.scan(/\S.{0,#{width - 1}}(?= |\z)|\S{#{width}}/)

      # A control character in a user's text would be a command to the terminal.
      def printable(text) = Text.utf8(text).gsub(/[[:cntrl:]]/, ' ')
    end
  end
end
