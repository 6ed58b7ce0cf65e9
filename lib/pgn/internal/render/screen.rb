# frozen_string_literal: true

module PGN
  module Render
    # One node of a game as lines of text: the board, the move and its comment.
    class Screen
      HELP = '←/a back  →/d forward  ↑↓ variations  f flip  q quit'
      # From the 256-colour palette: the light and the dark square of each kind. Both armies must show on all.
      BACKGROUNDS = { plain: [180, 137], moved: [143, 100], check: [167, 167] }.each_value(&:freeze).freeze
      WHITE = 231
      BLACK = 16
      # Without this selector, some terminals draw the pawn as an emoji, which is always black.
      TEXT_PAWN = "♟\uFE0E"

      def initialize(game, color:)
        @game = game
        @color = color
      end

      # @return [Array<String>] with the comment cut to fit `rows`, if that is given
      def lines(node, flipped:, columns: 80, rows: nil)
        step = Step.of(node)
        diagram = [*board(step, flipped), *Reserves.sentences(step.position)]
        top = [title(step)[0, columns - 1], '', *diagram, '', move(node, step), *choices(node)]
        comment = wrap(printable([step.starting_text, step.text].compact.join(' ')), columns - 1)
        [*top, *cut(comment, rows && [rows - top.size - 2, 1].max), '', HELP]
      end

      private

      def title(step) = printable([Caption.title(@game), *Caption.variant(step.position)].join(' · '))

      def cut(lines, room) = room && lines.size > room ? [*lines.first(room - 1), "#{lines[room - 1].chop}…"] : lines

      def board(step, flipped)
        pieces = Squares.pieces(step.position)
        kinds = kinds_of_square(step)
        rows = Squares.in_view(flipped).each_slice(8).to_a
        ranks = rows.map do |row|
          "#{row.first[1]} #{row.map { |square| cell(square, pieces[square], kinds[square]) }.join}"
        end
        [*ranks, "  #{rows.last.map { |square| cell_width(square[0]) }.join}"].map(&:rstrip)
      end

      def kinds_of_square(step)
        kinds = Hash.new(:plain)
        step.squares.each { |square| kinds[square] = :moved }
        kinds.merge(Squares.checked_king(step.position) => :check)
      end

      def cell(square, piece, kind)
        return cell_width(Board::UNICODE_PIECES.fetch(piece)) unless @color

        # Solid figurines for both sides: hollow ones would show the square through them.
        figurine = piece ? Board::UNICODE_PIECES.fetch(piece.downcase).sub('♟', TEXT_PAWN) : ' '
        background = BACKGROUNDS.fetch(kind)[Squares.dark?(square) ? 1 : 0]
        "\e[48;5;#{background};38;5;#{piece&.match?(/[A-Z]/) ? WHITE : BLACK}m#{cell_width(figurine)}\e[0m"
      end

      def cell_width(character) = @color ? " #{character} " : "#{character} "

      def move(node, step)
        text = step.label || Caption.turn(step.position)
        result = @game.result unless node.next || !node.main_line? || @game.result == '*'
        notes = [('(variation)' unless node.main_line?), step.score, result, ending(step)].compact
        [@color ? "\e[1m#{printable(text)}\e[0m" : printable(text), *notes.map { printable(_1.to_s) }].join('  ')
      end

      # The `#` of such a move would pass for a mate.
      def ending(step) = (Ending.of_variant(step.position) if step.move && Caption.variant_end?(step.position))

      def choices(node)
        others = node.root? ? [] : node.parent.children.reject { |sibling| sibling.move.equal?(node.move) }
        others.empty? ? [] : [printable("Instead: #{others.map(&:notation).join(', ')}")]
      end

      def wrap(text, width) = text.scan(/\S.{0,#{width - 1}}(?= |\z)|\S{#{width}}/)

      # A control character in a user's text would be a command to the terminal.
      def printable(text) = Text.utf8(text).gsub(/[[:cntrl:]]/, ' ')
    end
  end
end
