# frozen_string_literal: true

module PGN
  class Tree
    # Reads and writes the `[%name value]` commands in a comment. A known command with a malformed value
    # counts as prose, so it is never read, replaced or hidden.
    module Commands
      COMMAND = /\[%(\w++)(?:\s++([^\[\]]*+))?\]/
      TIME = /\A(\d{1,9}):(\d{1,2}):(\d{1,2})(?:\.(\d{0,9}))?\s*\z/
      PAWNS = /[+-]?(?:\d{1,10}(?:\.\d{0,20})?|\.\d{1,20})/
      EVAL = /\A(?:\#(?<mate>[+-]?\d{1,10})|(?<pawns>#{PAWNS}))(?:,(?<depth>\d{1,10}))?\s*\z/
      VALUES = {
        'clk' => TIME, 'emt' => TIME, 'eval' => EVAL,
        'cal' => /\A(?:[RGYB](?:[a-h][1-8]){2}\s*+(?:,\s*+|\z))++\z/,
        'csl' => /\A(?:[RGYB][a-h][1-8]\s*+(?:,\s*+|\z))++\z/
      }.freeze

      class << self
        def prose(comment)
          presence(Text.squeeze(rewrite(comment) { ' ' })) if comment
        end

        # The prose goes first, and the commands follow in their order.
        def with_prose(comment, text)
          commands = []
          rewrite(comment) { |_, _, command| commands << command } if comment
          presence([*(presence(disarm(Text.squeeze(text))) unless text.nil?), *commands].join(' '))
        end

        # Replaces the first such command and drops any others, or adds one at the end.
        def with_command(comment, name, value)
          unwritten = value ? ["[%#{name} #{value}]"] : []
          rest = rewrite(comment || '') { |found, _, command| found == name ? unwritten.pop || "\0" : command }
          presence([*presence(close_gaps(rest)), *unwritten].join(' '))
        end

        def seconds(comment, name)
          return unless (time = TIME.match(values(comment, name).first))

          hours, minutes, seconds, fraction = time.captures
          "#{(hours.to_i * 3600) + (minutes.to_i * 60) + seconds.to_i}.#{fraction}0".to_f
        end

        def time(seconds)
          return if seconds.nil?
          unless seconds.is_a?(Numeric) && seconds.real? && (0...1e12).cover?(seconds)
            raise InvalidArgumentError, "a time is a number of seconds from 0, not #{seconds.inspect}"
          end

          minutes, milliseconds = (seconds.to_r * 1000).round.divmod(60_000)
          format('%<h>d:%<m>02d:%<s>06.3f', h: minutes / 60, m: minutes % 60, s: milliseconds / 1000r)
            .sub(/\.?0{1,3}\z/, '')
        end

        # `#0` has no sign, so it asks the block who is to move: that player has been mated.
        def score(comment)
          return unless (match = EVAL.match(values(comment, 'eval').first))

          depth = match[:depth]&.to_i
          return Score.new(cp: (match[:pawns].to_r * 100).round, depth:) if match[:pawns]

          mate = match[:mate].to_i
          Score.new(mate:, depth:, player: mate.zero? ? yield : :white).white
        end

        def evaluation(score)
          return if score.nil?
          raise WrongTypeError, "an eval must be a PGN::Score, not #{score.class}" unless score.is_a?(Score)

          score = score.white
          value = [score.mate? ? "##{score.mate}" : score.to_s.delete_prefix('+'), *score.depth].join(',')
          EVAL.match?(value) ? value : raise(InvalidArgumentError, 'the score is too large for [%eval]')
        end

        def marks(comment, name) = values(comment, name).flat_map { |value| value.scan(/\w+/) }

        def list(marks, kind)
          presence((marks.is_a?(Array) ? marks : [marks].compact).map { |mark| kind.from(mark) }.join(','))
        end

        private

        def values(comment, name)
          return [] unless comment

          Text.utf8(comment).scan(COMMAND).filter_map { |found, value| value if found == name && sound?(name, value) }
        end

        # Replaces each sound command with the block's value.
        def rewrite(comment)
          Text.utf8(comment).gsub(COMMAND) do |command|
            name, value = Regexp.last_match.captures
            sound?(name, value) ? yield(name, value, command) : command
          end
        end

        # Comments have no escapes, so a space keeps prose from being read as a command.
        def disarm(text) = rewrite(text) { |_, _, command| command.sub('[%', '[ %') }

        def sound?(name, value) = !VALUES.key?(name) || VALUES[name].match?(value)

        # A NUL marks where a command was dropped, which leaves one space.
        def close_gaps(text) = text.split("\0").map(&:strip).reject(&:empty?).join(' ')

        def presence(text) = text.empty? ? nil : text
      end
    end
  end
end
