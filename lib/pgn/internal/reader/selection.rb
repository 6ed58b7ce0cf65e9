# frozen_string_literal: true

module PGN
  class Reader
    # What came of a query: two counts, each name that no player had, with the nearest that some had, each tag
    # that no game had, and how many games were kept out for their variant.
    Outcome = Struct.new(:chosen, :duplicates, :unmatched_names, :unmatched_tags, :other_variants) do
      # Games are read ahead of a limit, so that count would be too high.
      # @param option [String] how the caller would choose a variant
      def variants_left_out(query, option)
        return if other_variants.zero?

        games = other_variants == 1 ? '1 game of another variant' : "#{other_variants} games of other variants"
        games = 'the games of other variants' if query.to_h[:limit] == chosen
        "pgn2: left out #{games}, since only standard chess is taken unless #{option} names another."
      end
    end

    # The chosen games of one input after another, one at a time. Numbers, duplicates, the sample and the limit span
    # all of them.
    class Selection
      # @param native_query [Native::Query, nil] made from `query`, for this selection alone
      # @param rejects [#write, nil] takes the text of dropped duplicates
      def initialize(query, native_query, validate, rejects = nil)
        @tests = query ? query.hosted_tests : []
        @native_query = native_query
        @validate = validate ? true : false
        @rejects = rejects
        @paths = []
        @native = nil
      end

      # Yields the games of the next input, unless they must wait for the sample to be settled.
      def read(reader)
        return if @native&.full?

        @paths << (path = reader.input.path)
        reader.open do |input|
          @native = start(input)
          while (entry = @native.next(@tests))
            entry.is_a?(Native::Game) ? yield(Game.from_native(entry, path)) : set_aside(entry, reader)
          end
        ensure
          @native&.close_input
        end
      end

      # Yields the games of the sample, if there is one.
      # @param whole [Boolean] false if the inputs are a shard
      # @return [Outcome]
      def finish(whole: true)
        return Outcome.new(0, 0, [], [], 0) unless @native

        while (game, input = @native.release)
          yield Game.from_native(game, @paths[input])
        end
        Outcome.new(*@native.finish(whole))
      end

      def close = @native&.close

      private

      def start(input)
        @native ? @native.followed_by(input) : Native::Selection.new(input, @native_query, @validate, !@rejects.nil?)
      end

      def set_aside(entry, reader) = entry.is_a?(String) ? @rejects.write(entry) : reader.report(entry)
    end
  end
end
