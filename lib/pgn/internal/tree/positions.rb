# frozen_string_literal: true

module PGN
  class Tree
    # Finds nodes by their positions, in one replay of the whole tree.
    class Positions
      def initialize(root)
        @root = root.__send__(:place)
      end

      def nodes_at(position)
        wanted = key_of(position)
        nodes = []
        each_place { |place, key| nodes << place.node if key == wanted }
        nodes
      end

      def transpositions
        groups = Hash.new { |hash, key| hash[key] = [] }
        each_place { |place, key, path| groups[key] << [place, path] }
        groups.each_value.filter_map do |group|
          group.map { |place, _| place.node } if group.any? { |_, path| path != group.first.last }
        end
      end

      private

      def key_of(position)
        start = @root.native
        if position.is_a?(String)
          return Position.from_fen(position, chess960: start.chess960?, variant: start.variant).key
        end
        return position.key if position.is_a?(Position)
        return position.to_position.key if position.respond_to?(:to_position)

        raise WrongTypeError, "expected a PGN::Position or a FEN, not #{position.class}"
      end

      # Depth first, with the position's key and a number for the path. A variation that repeats the move
      # it is played instead of has the same path.
      def each_place
        paths = {}
        pending = [[@root, @root.native, nil]]
        until pending.empty?
          place, native, parent_path = pending.pop
          key = Position.from_native(native).key
          path = paths[[parent_path, key]] ||= paths.size
          yield place, key, path
          place.children.reverse_each do |child|
            pending << [child, Native::Line.last_position(native, [child.move]), path]
          end
        end
      end
    end
  end
end
