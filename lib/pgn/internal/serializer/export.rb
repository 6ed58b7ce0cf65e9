# frozen_string_literal: true

module PGN
  class Serializer
    # The PGN standard's export format: the roster first, canonical SAN, NAGs, and short lines.
    module Export
      ROSTER = { 'Event' => '?', 'Site' => '?', 'Date' => '????.??.??', 'Round' => '?', 'White' => '?',
                 'Black' => '?', 'Result' => '*' }.freeze
      NAGS = { '!' => '$1', '?' => '$2', '!!' => '$3', '??' => '$4', '!?' => '$5', '?!' => '$6' }.freeze
      WIDTH = 79
      # Other programs take a line that starts with `%` for an escape, and one with `[` for a tag.
      # A tag may also follow a byte-order mark or Ctrl-Z.
      SAFE_BREAK = / (?![\[%\x1A]|\xEF\xBB\xBF)/n
      # Better still is a space that leaves `[%clk 0:01:00]` whole.
      GOOD_BREAK = /#{SAFE_BREAK}(?![^ \[\]]*\])/n

      # Spells every move from its position.
      class Respelled < Movetext
        private

        def start_of(game) = game.starting_position.native

        def names(moves, position) = Native::Line.sans(position, moves)

        def position_before_last_move(line)
          unplayed = line.names[line.played...(line.index - 1)]
          line.played = line.index - 1
          line.position = Native::Line.last_position(line.position, unplayed)
        end

        def annotation(annotation) = NAGS[annotation] || super

        def write_braces(comment) = @text << '{ ' << comment.tr('{}', '()') << ' } '

        # A long run of parentheses needs somewhere to break.
        def close_variation = @text.end_with?(')))))))) ') ? @text << ') ' : super
      end

      class << self
        # The roster, then the other tags in ASCII order.
        def tags(tags, game)
          tags = ROSTER.merge(tags, { 'Result' => result(tags, game) })
          tags = with_setup(tags, game.starting_position) if game.initial_fen
          tags.slice(*ROSTER.keys, *(tags.keys - ROSTER.keys).sort)
        end

        # Appends `movetext` to `text` in lines of under 80 bytes. Only a longer word makes a longer line.
        def wrap(movetext, text)
          bytes = movetext.b
          start = 0
          opening = ''
          while bytes.size - start > WIDTH - opening.size && (space = line_break(bytes, start, WIDTH - opening.size))
            is_safe = bytes.byteslice(space, 4).start_with?(SAFE_BREAK)
            text << opening << movetext.byteslice(start, space - start) << (is_safe ? "\n" : " }\n")
            # Comments in a row are joined on reading, so an unsafe break may end one and open the next.
            opening = is_safe ? '' : '{ '
            start = space + 1
          end
          text << opening << movetext.byteslice(start, bytes.size) << "\n"
        end

        private

        # The token and the tag must agree. One that names a result beats one that does not.
        def result(tags, game)
          token = Words.result(game.result)
          (token == '*' && Native::Vocabulary.result(tags.fetch('Result', '*'))) || token
        end

        # Other programs need `SetUp`, all six fields, and no stale right.
        def with_setup(tags, start)
          tags = tags.reject { |name, _| name.casecmp?('FEN') }.merge('SetUp' => '1', 'FEN' => start.native.fen)
          tags['Variant'] = 'Chess960' if start.chess960? && !Native::Line.starting_position(nil,
                                                                                             tags['Variant']).chess960?
          tags
        end

        def line_break(bytes, start, width)
          window = bytes.byteslice(start, width + 24)
          found = window.rindex(GOOD_BREAK, width) || window.rindex(SAFE_BREAK, width) || window.rindex(' ', width - 2)
          found ? start + found : bytes.index(' ', start)
        end
      end
    end
    private_constant :Export
  end
end
