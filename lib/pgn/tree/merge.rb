# frozen_string_literal: true

module PGN
  class Tree
    # Adds games, one at a time, to a growing tree.
    class Merge
      # These say where the game starts, so the first game's are kept even if others spell them differently.
      SETUP_TAGS = %w[FEN SetUp Variant].freeze

      def initialize
        @moves = []
        @notes = Notes.new
        @comments = {}
        # For each move that another game has differed from: the lines that begin there, by their UCI.
        @forks = {}.compare_by_identity
      end

      def add_all(games)
        raise WrongTypeError, "expected a list of games, not #{games.class}" unless games.is_a?(Enumerable)

        games.each.with_index(1) do |game, number|
          add(game)
        rescue InvalidArgumentError => e
          raise e.exception("game #{number}: #{e.message}"), cause: nil
        end
        self
      end

      def add(game)
        raise WrongTypeError, "expected a PGN::Game, not #{game.class}" unless game.is_a?(Game)

        @start ? compare_headers(game) : take_headers(game)
        Notes.collect(@comments, game.comment)
        Walk.each_line(game.moves, [@moves, 0, @start.native]) { |moves, from, walk| add_line(moves, walk, *from) }
      end

      # Whether `game` can be added.
      def same_start?(game) = @start.nil? || game.starting_position == @start

      def game
        @notes.write
        result = @result || +'*'
        tags = @tags.merge('Result' => result.dup) unless @tags.nil? || @tags.empty?
        Game.new(@moves, tags, result, nil, Notes.join(@comments))
      end

      private

      def take_headers(game)
        @start = game.starting_position
        @tags = Copy.tags(game)
        @result = game.result.dup
      end

      def compare_headers(game)
        unless same_start?(game)
          raise InvalidArgumentError,
                "cannot merge different starting positions: #{game.starting_position.fen} is not #{@start.fen}"
        end

        @tags&.select! { |name, value| SETUP_TAGS.include?(name) || (game.tags && game.tags[name]) == value }
        @result = nil unless game.result == @result
      end

      # Follows `moves` through the tree from `line[index]`, where the position is `native`.
      def add_line(moves, walk, line, index, native)
        moves.each do |move|
          walk.branch(move) { [line, index, native] } if move.variations?
          notation = move.to_s
          if line[index] && (variation = variation_for(notation, line[index], native))
            line = variation
            index = 0
          end
          native = native.after(notation)
          line[index] ? @notes.add(line[index], move) : line << Copy.move(move)
          index += 1
        end
      end

      # The variation on `main` that begins with `notation`, new if need be, or `nil` if `main` is that move.
      def variation_for(notation, main, native)
        return if notation == main.notation

        uci = native.uci(notation)
        lines = @forks[main] ||= { native.uci(main.notation) => nil }
        lines.fetch(uci) { lines[uci] = [].tap { |line| main.variations << line } }
      end
    end
  end
end
