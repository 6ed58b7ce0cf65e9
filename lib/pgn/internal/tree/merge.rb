# frozen_string_literal: true

module PGN
  class Tree
    # Adds games, one at a time, to a growing tree.
    class Merge
      # These say where the game starts, so the first game's are kept even if others spell them differently.
      SETUP_TAGS = %w[fen setup variant].freeze

      def initialize
        @moves = []
        @notes = Notes.new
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
        @notes.add_game(game.comment, game.__send__(:comment_origins))
        Walk.each_line(game.moves, [@moves, 0, @start.native]) { |moves, from, walk| add_line(moves, walk, *from) }
      end

      def empty? = @start.nil?

      # Whether `game` can be added.
      def same_start?(game) = empty? || game.starting_position == @start

      def game
        @notes.write
        result = @result || '*'
        tags = @tags.merge('Result' => result.dup) unless @tags.nil? || @tags.empty?
        Copy.game(@moves, tags, result, @notes.head.comment).tap do |game|
          game.__send__(:comment_origins=, @notes.origins(@moves))
        end
      end

      private

      def take_headers(game)
        @start = game.starting_position
        @tags = Copy.tags(game)
        @result = game.result.dup
      end

      def compare_headers(game)
        variants = [game.starting_position, @start].map { |start| Variant.title(start.variant) }.uniq
        raise InvalidArgumentError, "cannot merge different variants: #{variants.join(' and ')}" unless variants.one?

        unless same_start?(game)
          raise InvalidArgumentError,
                "cannot merge different starting positions: #{game.starting_position.fen} is not #{@start.fen}"
        end

        @tags&.select! { |name, value| game.tags&.[](name) == value || SETUP_TAGS.include?(name.to_s.downcase) }
        @result = nil unless game.result == @result
      end

      # Follows `moves` through the tree from `line[index]`, where the position is `native`.
      def add_line(moves, walk, line, index, native)
        last_branching = moves.rindex(&:variations?) || -1
        moves.each_with_index do |move, done|
          return append(line, moves.drop(done), native) if index == line.size && done > last_branching

          walk.branch(move) { [line, index, native] } if move.variations?
          line, index = add_move(move, line, index, native)
          native = Native::Line.last_position(native, [move])
        end
      end

      # @return [Array(Array, Integer)] the line and the index of whatever follows the move
      def add_move(move, line, index, native)
        variation = line[index] && variation_for(move, line[index], native)
        variation ? place(move, variation, 0) : place(move, line, index)
      end

      def place(move, line, index)
        if line[index]
          @notes.add(line[index], move)
          note_start(move, line, index) if move.starting_comment
        else
          add_new(line, move)
        end
        [line, index + 1]
      end

      def note_start(move, line, index)
        before = index.zero? ? (@notes.head if line.equal?(@moves)) : line[index - 1]
        @notes.add_start(line[index], before, move.starting_comment)
      end

      # Most of a game is new to the tree, and one call checks all of that.
      def append(line, moves, native)
        Native::Line.last_position(native, moves)
        moves.each { |move| add_new(line, move) }
      end

      def add_new(line, move)
        line << Copy.move(move)
        note_start(move, line, line.size - 1) if move.starting_comment
      end

      # The variation on `main` that begins with `move`, new if need be, or `nil` if `main` is that move.
      def variation_for(move, main, native)
        return if move.notation == main.notation

        uci = Native::Line.ucis(native, [move]).first
        lines = @forks[main] ||= { native.uci(main.notation) => nil }
        lines.fetch(uci) { lines[uci] = [].tap { |line| main.variations << line } }
      end
    end
  end
end
