# frozen_string_literal: true

module PGN
  class Engine
    # Reads and writes the lines of the Universal Chess Interface.
    # @api private
    module UCIText
      OPTION = /\Aoption\s+name\s+(.+?)\s+type\s+(check|spin|combo|button|string)\b(.*)/
      COUNTS = %w[depth seldepth nodes nps hashfull tbhits multipv cp mate].to_h { |word| [word, word.to_sym] }.freeze
      BOUNDS = { 'lowerbound' => :lower, 'upperbound' => :upper }.freeze
      MOVE = /\A[a-h][1-8][a-h][1-8][a-zA-Z]?\z/
      # `go mate` alone never ends where there is no mate, so it gives up this many plies beyond one.
      MATE_MARGIN = 16

      class << self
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

        # @return [Hash] the keywords for {Search#report}, without the fields that are unknown or malformed
        def info(line)
          words = line.split
          fields = {}
          while (word = words.shift)
            break if word == 'string'

            COUNTS.key?(word) ? fields[COUNTS[word]] = take_number(words) : read_field(word, words, fields)
          end
          fields.delete(:multipv) unless fields[:multipv]&.positive?
          fields
        end

        def position(search)
          fen = search.start.fen
          start = fen == initial_fen ? 'startpos' : "fen #{fen}"
          search.moves.empty? ? "position #{start}" : "position #{start} moves #{search.moves.join(' ')}"
        end

        def go(search)
          limits = search.limits
          depth = limits.only_mate? ? (2 * limits.mate) + MATE_MARGIN : limits.depth
          fields = { depth:, nodes: limits.nodes, mate: limits.mate, movetime: milliseconds(limits.time),
                     **clock(limits.clock), searchmoves: search.root_moves }
          ['go', *('infinite' if limits.none?), *fields.compact].join(' ')
        end

        private

        def initial_fen = @initial_fen ||= Position.start.fen

        def text_option(name, default) = Option.new(name:, type: :string, default: default == '<empty>' ? '' : default)

        def typed(default, type)
          case type
          when 'check' then 'true'.casecmp?(default.to_s)
          when 'spin' then number(default)
          when 'combo' then default
          end
        end

        def number(word) = (word.to_i if word&.match?(/\A[-+]?\d{1,18}\z/))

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

          increment = (milliseconds(clock.increment) if clock.increment.positive?)
          { wtime: milliseconds(clock.white), btime: milliseconds(clock.black), winc: increment, binc: increment,
            movestogo: clock.moves_to_go }
        end

        # Engines take 0 for no limit.
        def milliseconds(seconds) = seconds && [(seconds * 1000).round, 1].max
      end
    end
    private_constant :UCIText
  end
end
