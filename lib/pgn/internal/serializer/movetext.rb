# frozen_string_literal: true

module PGN
  class Serializer
    # Appends a game's moves to a string, each word followed by a space. It keeps a stack, and never recurses.
    class Movetext
      # A line being written: its moves, their spellings, the next move, and that move's number in plies.
      Line = Struct.new(:moves, :names, :index, :ply, :next_variation, :position, :played)

      NUMBERS = Hash.new { |_, ply| "#{(ply / 2) + 1}#{ply.even? ? '.' : '...'} " }
      400.times { |ply| NUMBERS[ply] = NUMBERS[ply].freeze }
      Ractor.make_shareable(NUMBERS.default_proc)
      NUMBERS.freeze

      def initialize(text, comments:, variations:, annotations:, line_breaks: nil)
        @text = text
        @comments = comments
        @variations = variations
        @annotations = annotations
        @line_breaks = line_breaks
        @open_lines = {}.compare_by_identity
      end

      def write(game, first_ply)
        write_comment(game.comment) if @comments && game.comment
        stack = [open_line(Arguments.moves_of(game), first_ply, start_of(game))]
        while (line = stack.last)
          variation = next_variation(line) || write_moves(line)
          variation ? stack.push(variation) : close_line(stack)
        end
        @text
      end

      private

      def start_of(_game) = nil
      def names(_moves, _position) = nil
      def position_before_last_move(_line) = nil

      def open_line(moves, ply, position)
        raise WrongTypeError, "a variation must be an Array of moves, not #{moves.class}" unless moves.is_a?(Array)
        raise InvalidArgumentError, 'a variation contains itself' if @open_lines.key?(moves)

        @open_lines[moves] = true
        Line.new(moves, names(moves, position), 0, ply, nil, position, 0)
      end

      def close_line(stack)
        @open_lines.delete(stack.pop.moves)
        close_variation unless stack.empty?
      end

      def close_variation
        @text.chop! if @text.getbyte(-1) == 32
        @text << ') '
      end

      # Writes up to the line's end, or up to a variation, which it opens and returns.
      def write_moves(line)
        moves, names, index, ply = line.to_a
        numbered = true
        while index < moves.size
          move = MoveText.wrap(moves[index])
          numbered = write_move(move, names ? names[index] : Words.move(move.notation), ply, numbered)
          index += 1
          ply += 1
          variation = move.variations? && @variations && pause(line, index, ply)
          return variation if variation
        end
      end

      def pause(line, index, ply)
        line.index = index
        line.ply = ply
        line.next_variation = 0
        next_variation(line)
      end

      def next_variation(line)
        return unless line.next_variation

        variations = line.moves[line.index - 1].variations
        line.next_variation += 1 while variations[line.next_variation] == []
        return line.next_variation = nil if line.next_variation >= variations.size

        @text << '('
        line.next_variation += 1
        open_line(variations[line.next_variation - 1], line.ply - 1, position_before_last_move(line))
      end

      # Tells whether something followed the move, so that a Black move needs its number.
      def write_move(move, name, ply, numbered)
        numbered = write_comment(move.starting_comment) if move.starting_comment && @comments
        @text << NUMBERS[ply] if numbered || ply.even?
        @text << name << ' '
        comment = (move.comment if @comments)
        return write_notes(Array(move.annotation), comment) if move.annotation && @annotations

        comment && write_comment(comment)
      end

      def write_notes(annotations, comment)
        annotations.each { |annotation| @text << Words.annotation(annotation) << ' ' }
        comment ? write_comment(comment) : !annotations.empty?
      end

      def write_comment(comment)
        comment = with_line_breaks(comment) if @line_breaks
        return @text << '{ ' << comment << ' } ' if Native::Vocabulary.plain_comment?(comment)

        comment = @line_breaks ? Text.by_lines(comment) { tidy(_1) } : tidy(comment)
        comment.match?(/[{}]/) ? write_braces(comment) : @text << "{ #{indent(comment)} } "
      end

      def with_line_breaks(comment) = @line_breaks ? @line_breaks.restore(comment.to_s) : comment

      def indent(comment) = comment.gsub(Export::UNSAFE_LINE, "\n ")

      def tidy(comment) = Text.squeeze(comment.to_s)

      # Only a comment to the line's end can hold a brace.
      def write_braces(comment) = @text << '; ' << Text.squeeze(comment) << "\n"
    end
    private_constant :Movetext
  end
end
