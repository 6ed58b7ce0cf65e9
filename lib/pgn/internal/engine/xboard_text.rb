# frozen_string_literal: true

module PGN
  class Engine
    # Reads and writes the lines of the XBoard protocol.
    # @api private
    module XBoardText
      FEATURE = /(\w+)=(?:"([^"]*)"|(\S+))/
      OPTION = /\A(.+?) -(check|spin|slider|combo|string|file|path|button|save|reset)(?: (.*))?\z/
      THINKING = /\A(\d{1,4})\S?\s+([-+]?\d{1,100})\s+(\d{1,18})\s+(\d{1,18})(?:\s+(.*))?\z/
      # Its words are a remark in brackets, such as the moves of a book, and no search.
      BOOK_LINE = /\A\d+\S?\s+[-+]?0\s+0\s+0\s+\(/
      # Chatter such as "move ordering 93%" is no move.
      MOVE = /\A(?:move|My move is ?:|\d+\.? \.\.\.)\s+(?![a-zA-Z]+:?\s)(\S+)/
      RESIGN = /\A(?:tellics )?resigns?\s*(?:\z|[^\w\s])/
      RESULT = %r{\A(?:1-0|0-1|1/2-1/2)(?:\s|\z)}
      # The protocol lets an engine call any command that it does not know an illegal move.
      COMPLAINT = /\A(?:tellusererror )?(?:(?:Illegal|Invalid) move|Error|Unknown command)[^:]*:\s*(?:usermove )?(\S+)/i
      BARE_REFUSAL = /\A(?:tellusererror )?Illegal (?:position|move[^:]*\z)/i
      BOARD_COMMAND = /\A(?:setboard|O-O|\S{0,4}[a-h][1-8])/
      # XBoard has commands for what UCI calls by these names.
      STANDARD_OPTIONS = {
        'memory' => Option.new(name: 'Hash', type: :spin, min: 1),
        'smp' => Option.new(name: 'Threads', type: :spin, default: 1, min: 1)
      }.freeze

      class << self
        def unprompted(line) = line.sub(/\A(?:(?:White|Black) ?\(\d+\) ?: *)+/, '')

        # @return [Array<Array(String, String)>]
        def features(line)
          list = line[/\A(?:[^#\s][^=]{0,40}[:>]\s*)?feature\s(.*)/, 1] # Any prompt may still stand before it.
          list.to_s.scan(FEATURE).map { |name, quoted, bare| [name, quoted || bare] }
        end

        # @return [Option, nil] what a feature lets the user set
        def option(feature, value)
          return (STANDARD_OPTIONS[feature] if value == '1') unless feature == 'option'

          match = OPTION.match(value) or return
          Option.new(name: match[1], **option_fields(match[2], match[3].to_s))
        end

        def setting(option, value)
          case STANDARD_OPTIONS.key(option)
          when 'memory' then "memory #{value}"
          when 'smp' then "cores #{value}"
          else ["option #{option.name}", *{ true => 1, false => 0 }.fetch(value, value)].join('=')
          end
        end

        # @return [Hash, nil] the keywords for {Request#report}, but with the number as it stands for `score:`
        def thinking(line, swapped: false)
          match = THINKING.match(line)
          return if match.nil? || book_line?(line)

          depth, score, centiseconds, nodes = match.captures.first(4).map(&:to_i)
          centiseconds, nodes = nodes, centiseconds if swapped
          rest = match[5].to_s
          { depth:, score:, time: centiseconds / 100.0, nodes:, pv: moves(rest), bound: bound(rest) }
        end

        def book_line?(line) = BOOK_LINE.match?(line)

        def move(line) = line[MOVE, 1]

        def hint(line) = line[/\AHint:\s*(\S+)/, 1]

        def remark(line) = line[/\Atell(?:user|usererror|all|others|opponent)\s+(.*)/, 1]

        def result?(line) = RESULT.match?(line)

        def draw_offer?(line) = line.start_with?('offer draw', '1/2-1/2', 'tellics draw')

        def resignation?(line, player)
          line.start_with?(RESIGN, player == :white ? '0-1' : '1-0', "#{player.capitalize} resigns")
        end

        # @return [String, nil] the first word of a command that the engine would not take
        def complaint(line) = line[COMPLAINT, 1]

        # Whether it would not take a move or a position.
        def refusal?(line) = BARE_REFUSAL.match?(line) || BOARD_COMMAND.match?(complaint(line))

        # `st` takes whole seconds, so {clocks} carries the fraction.
        def time_control(limits, player, whole: false)
          seconds = (limits.allowance(player) || Limits::MAX_SECONDS).ceil.clamp(1..)
          clock = limits.clock
          return "st #{seconds}" if limits.time || clock.nil?

          increment = whole ? clock.increment(player).floor : clock.increment(player)
          format('level %<moves>d %<minutes>d:%<seconds>02d %<increment>s',
                 moves: clock.moves_to_go || 0, minutes: seconds / 60, seconds: seconds % 60,
                 increment: format('%.3f', increment).sub(/\.?0+\z/, ''))
        end

        def clocks(limits, player)
          own = limits.allowance(player) || Limits::MAX_SECONDS
          opponent = player == :white ? :black : :white
          other = limits.clock && !limits.time ? limits.clock[opponent] : own
          ["time #{centiseconds(own)}", "otim #{centiseconds(other)}"]
        end

        def opponent(opponent, name:)
          ratings = [opponent.engine_rating, opponent.rating]
          [*("name #{[*opponent.title, opponent.name].join(' ')}" if name),
           *("rating #{ratings.map(&:to_i).join(' ')}" if ratings.any?), *('computer' if opponent.engine?)]
        end

        # A search for a mate alone must end somewhere.
        def depth(limits) = limits.only_mate? ? (2 * limits.mate) + 2 : limits.depth

        private

        def centiseconds(seconds) = (seconds * 100).round(6).floor.clamp(1..)

        def option_fields(kind, rest)
          case kind
          when 'check' then { type: :check, default: rest.strip == '1' }
          when 'spin', 'slider' then { type: :spin, **%i[default min max].zip(rest.split.map(&:to_i)).to_h }
          when 'combo' then combo(rest.split('///').map(&:strip))
          when 'string', 'file', 'path' then { type: :string, default: rest }
          else { type: :button }
          end
        end

        def combo(choices)
          default = choices.find { |choice| choice.start_with?('*') } || choices.first
          { type: :combo, default: default&.delete_prefix('*'), choices: choices.map { _1.delete_prefix('*') } }
        end

        # HoiChess puts a sign before the line, where the protocol has a mark after it.
        def bound(text)
          { '!' => :lower, '?' => :upper }[text[-1]] || { '(+)' => :lower, '(-)' => :upper }[text[0, 3]]
        end

        # A line is free text: more figures before a tab, move numbers, and remarks in brackets. Sjeng has the moves
        # from its hash table in angle brackets.
        def moves(text)
          text = text.split("\t").last.to_s.gsub(/<([\w@]*[a-h][1-8]\S{0,3}?|O-O[-O+#]*)>/, '\1')
          words = text.gsub(/[(<{\[][^(<{\[)>}\]]*[)>}\]]|,/, ' ').split
          words.map { |word| word.sub(/\A\d*\.+/, '').delete('!?') }.grep_v(/\A\d*\z/)
        end
      end
    end
    private_constant :XBoardText
  end
end
