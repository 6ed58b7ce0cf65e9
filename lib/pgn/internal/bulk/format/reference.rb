# frozen_string_literal: true

require 'json'

module PGN
  class Bulk
    class Format < Bulk
      # Writes games that the core has edited through {Serializer}, for which the core's own writer stands in.
      class Reference
        def initialize(edits)
          @edits = edits
        end

        # @param stored [String] a line of JSON for each game
        # @return [String] the games as PGN
        def write(stored)
          stored.each_line.map do |line|
            Serializer.new(game(JSON.parse(line)), keep_line_breaks: @edits.keep_line_breaks?)
                      .export(width: @edits.width, style: @edits.native) << "\n"
          end.join
        end

        private

        # Of two tags with one name, the first counts.
        def game(stored)
          Game.allocate.tap { |game| game.marshal_load(stored.merge('tags' => stored['tags'].uniq(&:first).to_h)) }
        end
      end
    end
  end
end
