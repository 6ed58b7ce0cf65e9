# frozen_string_literal: true

module PGN
  class Engine
    class Annotator
      # A run's part of the `Annotator` tag, such as `Stockfish 15.1, depth 12`. It follows the names that are there.
      class Credit
        TAG = 'Annotator'
        SEPARATOR = '; '
        UNKNOWN = /\A\s*[?-]?\s*\z/
        LONGEST_NAME = 80

        class << self
          # Takes out the credits that the record holds.
          def remove(game, record)
            game.tags[TAG] &&= names(game).reject { |name| record.include?(fact(name)) }.join(SEPARATOR)
          end

          def names(game)
            text = Text.utf8(game.tags[TAG].to_s)
            UNKNOWN.match?(text) ? [] : text.split(SEPARATOR, -1)
          end

          def fact(name) = "credit #{name}"
        end

        def initialize(engine_name, limits)
          name = Text.squeeze(engine_name.gsub(/[;[:cntrl:]]/, ' ')[0, LONGEST_NAME])
          @text = [name, *limits.compact.sort.map { |limit, value| describe(limit, value) }].join(', ')
        end

        # The last credit is that of the latest run.
        def write(game, record)
          game.tags[TAG] = [*(Credit.names(game) - [@text]), @text].join(SEPARATOR)
          record.add(Credit.fact(@text))
        end

        private

        def describe(limit, value)
          return "#{limit} #{value}" unless %i[time clock].include?(limit)

          seconds = value.is_a?(Hash) ? value.values_at(:white, :black).uniq : [value]
          "#{limit} #{seconds.map { |time| format('%.10g', time) }.join('/')} s"
        end
      end
    end
  end
end
