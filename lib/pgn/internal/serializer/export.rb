# frozen_string_literal: true

module PGN
  class Serializer
    # Movetext in the PGN standard's export format: canonical SAN, NAGs, and short lines.
    module Export
      NAGS = Native::Vocabulary.suffix_nags.to_h.transform_values { |nag| "$#{nag}".freeze }.freeze
      WIDTH = Native::Format::WIDTH
      # Other programs take a line that starts with `%` for an escape, and one with `[` for a tag.
      # A tag may also follow a byte-order mark.
      SAFE_BREAK = / (?![\[%]|\xEF\xBB\xBF)/n
      UNSAFE_LINE = /\n(?=[\[%\uFEFF])/
      # Better still is a space that leaves `[%clk 0:01:00]` whole.
      GOOD_BREAK = /#{SAFE_BREAK}(?![^ \[\]]*\])/n

      # Spells every move from its position.
      class Respelled < Movetext
        def initialize(text, style, **parts)
          super(text, **parts)
          @style = style
        end

        private

        def start_of(game) = (game.starting_position.native unless Arguments.moves_of(game).empty?)

        def names(moves, position)
          sans = position && Native::Line.sans(position, moves)
          sans && @style ? @style.names(position, sans) : sans
        end

        def position_before_last_move(line)
          unplayed = line.moves[line.played...(line.index - 1)]
          line.played = line.index - 1
          line.position = Native::Line.last_position(line.position, unplayed)
        end

        # A NAG above 255 is kept as the start of the comment.
        def write_notes(annotations, comment)
          words = annotations.map { |annotation| Words.annotation(annotation) }.map { |word| NAGS.fetch(word, word) }
          nags, others = words.partition { |word| Native::Standard.nag?(word) }
          super(nags, others.empty? ? comment : "#{others.join(' ')} #{Text.utf8(with_line_breaks(comment).to_s)}")
        end

        def tidy(comment) = super(Native::Standard.printable(Text.utf8(comment.to_s)))

        # Wrapping sees to it.
        def indent(comment) = comment

        def write_braces(comment) = @text << '{ ' << comment.tr('{}', '()') << ' } '

        # A long run of parentheses needs somewhere to break.
        def close_variation = @text.end_with?(')))))))) ') ? @text << ') ' : super
      end

      class << self
        # Appends `movetext` to `text` in lines of at most `width` bytes. Only a longer word makes a longer line.
        # The line breaks that it has stay, and a width of 0 adds none.
        def wrap(movetext, text, width)
          movetext.each_line(chomp: true) { |line| wrap_line(line, text, width) }
          text
        end

        private

        def wrap_line(movetext, text, width)
          bytes = movetext.b
          start = 0
          opening = " #{bytes[0, 3]}".b.start_with?(SAFE_BREAK) ? '' : ' '
          while width.positive? && (space = line_break(bytes, start, [width - opening.size, 0].max))
            is_safe = bytes.byteslice(space, 4).start_with?(SAFE_BREAK)
            text << opening << movetext.byteslice(start, space - start) << (is_safe ? "\n" : " }\n")
            # Comments in a row are joined on reading, so an unsafe break may end one and open the next.
            opening = is_safe ? '' : '{ '
            start = space + 1
          end
          text << opening << movetext.byteslice(start, bytes.size) << "\n"
        end

        def line_break(bytes, start, width)
          return if bytes.size - start <= width

          window = bytes.byteslice(start, width + 24)
          found = window.rindex(GOOD_BREAK, width) || window.rindex(SAFE_BREAK, width) ||
                  window.rindex(' ', [width - 2, 0].max)
          found ? start + found : bytes.index(' ', start)
        end
      end
    end
    private_constant :Export
  end
end
