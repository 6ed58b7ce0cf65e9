# frozen_string_literal: true

module PGN
  class Engine
    # Reads and writes the lines of the Universal Chess Interface.
    # @api private
    module UCIText
      OPTION = /\Aoption\s+name\s+(.+?)\s+type\s+(check|spin|combo|button|string)\b(.*)/
      BEST_MOVE = /\Abestmove\b\s*(\S*)(?:\s+ponder\s+(\S+))?/
      NO_MOVE = ['', '(none)', 'none', '0000', 'NULL', 'null'].freeze
      REMARK = /(?:\A|\s)string(?:\s+|\z)/
      EMPTY = '<empty>'
      COUNTS = %w[depth seldepth nodes nps hashfull tbhits multipv cp mate].to_h { |word| [word, word.to_sym] }.freeze
      BOUNDS = { 'lowerbound' => :lower, 'upperbound' => :upper }.freeze
      # Some engines write their lines in SAN, or with dashes.
      MOVE = /\A(?:[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8]=?[a-zA-Z]?|[a-zA-Z]?@[a-h][1-8]|O-O(?:-O)?)[+#]?\z/
      # The protocol says to skip unknown words before a command. Chatter about a command does not match.
      COMMAND = /(?<!\S)(?:(?:id|option)\s+name\s|info\s|bestmove\s+(?:[a-h][1-8]|[A-Z]@)[a-h][1-8]|(?:uci|ready)ok\b)/
      # `go mate` alone never ends where there is no mate, so it gives up this many plies beyond one.
      MATE_MARGIN = 16
      # Engines that know no `go nodes` take it for no time at all, or for `go infinite`, unless it has a depth.
      NO_DEPTH_LIMIT = 127

      class << self
        def from_command(line) = line.start_with?('info', 'bestmove') ? line : line[(line.index(COMMAND) || 0)..]

        # @return [Option, nil]
        def option(line)
          match = OPTION.match(line) or return
          name, type, rest = match.captures
          return text_option(name, rest[/\bdefault\s+(.*)/, 1].to_s) if type == 'string'

          fields = rest.split(/(?:\A|\s)(default|min|max|var)(?=\s|\z)/, -1).drop(1).map(&:strip).each_slice(2).to_a
          default, min, max = fields.to_h.values_at('default', 'min', 'max')
          Option.new(name:, type: type.to_sym, default: typed(default, type), min: number(min), max: number(max),
                     choices: fields.filter_map { |key, value| value if key == 'var' })
        end

        # @return [Hash] the keywords for {Request#report}, without the fields that are unknown or malformed
        def info(line)
          line, string = line.split(REMARK, 2)
          words = line.to_s.split
          fields = string ? { string: } : {}
          while (word = words.shift)
            COUNTS.key?(word) ? fields[COUNTS[word]] = take_number(words) : read_field(word, words, fields)
          end
          fields.delete(:multipv) unless fields[:multipv]&.positive?
          fields
        end

        # @return [Reply, nil]
        def reply(line)
          move, ponder = BEST_MOVE.match(line)&.captures
          Reply.new(move: (move unless NO_MOVE.include?(move)), ponder:) if move
        end

        def setoption(name, value)
          "setoption name #{name}#{" value #{value == '' ? EMPTY : value}" unless value.nil?}"
        end

        def opponent(opponent)
          [opponent.title || 'none', opponent.rating || 'none', opponent.engine? ? 'computer' : 'human', opponent.name]
            .join(' ')
        end

        # @return [Hash] what the options that steer a search should be, with `nil` for an option's default
        def modes(request)
          { 'UCI_AnalyseMode' => request.analysis?, 'OwnBook' => (false if request.analysis?),
            'Ponder' => request.ponder? }
        end

        # Engines differ on where a variant starts, so only standard chess has `startpos`.
        def position(request)
          fen = request.start.fen
          start = fen == initial_fen && request.start.variant == :standard ? 'startpos' : "fen #{fen}"
          request.moves.empty? ? "position #{start}" : "position #{start} moves #{request.moves.join(' ')}"
        end

        def depth(limits) = limits.only_mate? ? (2 * limits.mate) + MATE_MARGIN : limits.depth

        def go(request, ponder: false)
          limits = request.limits
          depth = depth(limits) || (NO_DEPTH_LIMIT if limits.nodes && !limits.time && !limits.clock)
          fields = { depth:, nodes: limits.nodes, mate: limits.mate, movetime: milliseconds(limits.time),
                     **clock(limits.clock), searchmoves: request.root_moves }
          ['go', *('ponder' if ponder), *('infinite' if limits.none?), *fields.compact].join(' ')
        end

        def shortest_go(request) = ['go depth 1', *request.root_moves&.then { ['searchmoves', *_1] }].join(' ')

        private

        def initial_fen = @initial_fen ||= Position.start.fen

        def text_option(name, default) = Option.new(name:, type: :string, default: default == EMPTY ? '' : default)

        def typed(default, type)
          case type
          when 'check' then 'true'.casecmp?(default.to_s)
          when 'spin' then number(default)
          when 'combo' then default
          end
        end

        def number(word) = (word.to_i if word&.match?(/\A[-+]?\d{1,100}\z/))

        def take_number(words) = number(words.first)&.tap { words.shift }

        def read_field(word, words, fields)
          case word
          when 'pv' then fields[:pv] = words.shift(words.index { |move| !MOVE.match?(move) } || words.size)
          when 'time' then fields[:time] = take_number(words)&.fdiv(1000)
          when 'wdl' then fields[:wdl] = Array.new(3) { take_number(words) }.then { |wdl| wdl if wdl.all? }
          when *BOUNDS.keys then fields[:bound] = BOUNDS[word]
          end
        end

        def clock(clock)
          return {} unless clock

          winc, binc = [clock.white_inc, clock.black_inc].map { |seconds| milliseconds(seconds.nonzero?) }
          { wtime: milliseconds(clock.white), btime: milliseconds(clock.black), winc:, binc:,
            movestogo: clock.moves_to_go }
        end

        # Engines take 0 for no limit.
        def milliseconds(seconds) = seconds && [(seconds * 1000).round, 1].max
      end
    end
    private_constant :UCIText
  end
end
