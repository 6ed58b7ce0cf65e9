# frozen_string_literal: true

module PGN
  class Engine
    # Reads and writes the lines of the XBoard protocol, version 2.
    # @api private
    module XBoardText
      FEATURE = /(\w+)=(?:"([^"]*)"|(\S+))/
      OPTION = /\A(.+?) -(check|spin|slider|combo|string|file|path|button|save|reset)(?: (.*))?\z/
      THINKING = /\A(\d{1,4})\S?\s+([-+]?\d{1,9})\s+(\d{1,18})\s+(\d{1,18})(?:\s+(.*))?\z/
      # Mate in n moves is this plus n.
      MATE = 100_000
      # XBoard has commands for what UCI calls by these names.
      STANDARD_OPTIONS = {
        'memory' => Option.new(name: 'Hash', type: :spin, min: 1),
        'smp' => Option.new(name: 'Threads', type: :spin, default: 1, min: 1)
      }.freeze

      class << self
        # @return [Array<Array(String, String)>]
        def features(line)
          line.start_with?('feature ') ? line.scan(FEATURE).map { |name, quoted, bare| [name, quoted || bare] } : []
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

        # @return [Hash, nil] the keywords for {Search#report}
        def thinking(line)
          match = THINKING.match(line) or return
          depth, score, centiseconds, nodes = match.captures.first(4).map(&:to_i)
          rest = match[5].to_s
          { depth:, time: centiseconds / 100.0, nodes:, pv: moves(rest), **score(score),
            bound: { '!' => :lower, '?' => :upper }[rest[-1]] }
        end

        # The commands that tell an engine how long it has.
        def time_control(limits, player)
          seconds = limits.allowance(player) || Limits::MAX_SECONDS
          clock = limits.clock
          # `st` takes whole seconds, so the clock carries the fraction.
          return ["st #{seconds.ceil}", *clocks(seconds, seconds)] if limits.time || clock.nil?

          base = format('%<minutes>d:%<seconds>02d', minutes: seconds.ceil / 60, seconds: seconds.ceil % 60)
          ["level #{clock.moves_to_go || 0} #{base} #{clock.increment.floor}",
           *clocks(seconds, player == :white ? clock.black : clock.white)]
        end

        # A search for a mate alone must end somewhere.
        def depth(limits) = limits.only_mate? ? (2 * limits.mate) + 2 : limits.depth

        private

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

        # Mate 0 means being mated, so the quickest win counts as 1.
        def score(value)
          return { cp: value } if value.abs < MATE

          { mate: value.positive? ? [value - MATE, 1].max : value + MATE }
        end

        # A line is free text: more figures before a tab, move numbers, and remarks in brackets.
        def moves(text)
          words = text.split("\t").last.to_s.gsub(/[(<{][^(<{)>}]*[)>}]/, ' ').split
          words.map { |word| word.sub(/\A\d*\.+/, '').delete('!?') }.grep_v(/\A\d*\z/)
        end

        def clocks(own, other) = ["time #{[(own * 100).floor, 1].max}", "otim #{[(other * 100).floor, 1].max}"]
      end
    end
    private_constant :XBoardText
  end
end
