# frozen_string_literal: true

module PGN
  class Tree
    # Between Ruby's values and the `[%name value]` commands of a comment, which the core reads and edits.
    module Commands
      class << self
        def prose(comment) = comment && presence(Native::Commands.prose(Text.utf8(comment)))

        def with_prose(comment, text)
          presence(Native::Commands.with_prose(Text.utf8(comment || ''), text.nil? ? '' : Text.utf8(text)))
        end

        def with_command(comment, name, value)
          presence(Native::Commands.with_command(Text.utf8(comment || ''), name, value))
        end

        def clock(comment) = comment && Native::Commands.clock(Text.utf8(comment))

        # @param move [MoveText, nil] that the comment follows
        def elapsed(comment, move) = comment && Native::Commands.elapsed(Text.utf8(comment), !move.nil?)

        def time(seconds)
          return if seconds.nil?
          unless seconds.is_a?(Numeric) && seconds.real? && (0...1e12).cover?(seconds)
            raise InvalidArgumentError, "a time is a number of seconds from 0, not #{seconds.inspect}"
          end

          minutes, milliseconds = (seconds.to_r * 1000).round.divmod(60_000)
          format('%<h>d:%<m>02d:%<s>06.3f', h: minutes / 60, m: minutes % 60, s: milliseconds / 1000r)
            .sub(/\.?0{1,3}\z/, '')
        end

        # The block says who is to move. It is asked only if the score is not White's already.
        def score(comment, move)
          return unless comment && (found = Native::Commands.score(Text.utf8(comment), !move.nil?))

          cp, mate, depth, whites = found
          Score.new(cp:, mate:, depth:, player: whites ? :white : yield).white
        end

        def evaluation(score)
          return if score.nil?
          raise WrongTypeError, "an eval must be a PGN::Score, not #{score.class}" unless score.is_a?(Score)

          score = score.white
          value = [score.mate? ? "##{score.mate}" : score.to_s.delete_prefix('+'), *score.depth].join(',')
          return value if Native::Commands.score("[%eval #{value}]", false)

          raise InvalidArgumentError, 'the score is too large for [%eval]'
        end

        def marks(comment, name) = comment ? Native::Commands.marks(Text.utf8(comment), name) : []

        def list(marks, kind)
          presence((marks.is_a?(Array) ? marks : [marks].compact).map { |mark| kind.from(mark) }.join(','))
        end

        private

        def presence(text) = text.empty? ? nil : text
      end
    end
  end
end
