# frozen_string_literal: true

module PGN
  class Game
    # `Marshal`, YAML and `dup`. The tree is stored flat, so that none of them recurses on its depth.
    #
    # `lines` starts with the main line. Each move is `[notation, annotation, comment, starting_comment,
    # variations]`, where the variations are places in `lines`.
    module Storage
      FORMAT = 1

      def marshal_dump = to_storage

      def marshal_load(stored) = restore(stored)

      def encode_with(coder)
        coder.map = to_storage
      end

      def init_with(coder) = restore(coder.map)

      private

      def initialize_copy(original)
        super
        original.tags if @given_tags
        @position_cache = @root = @taken_back = @shared_tags = @given_tags = nil
        @moves &&= unflatten(flatten)
        @tags &&= @tags.transform_values(&:dup) if defined?(@tags)
        %i[@result @pgn @comment].each do |name|
          instance_variable_set(name, instance_variable_get(name).dup) if instance_variable_defined?(name)
        end
      end

      def to_storage
        { 'format' => FORMAT, 'tags' => tags, 'result' => result, 'comment' => comment, 'pgn' => pgn,
          'location' => location&.to_a, 'lines' => flatten }
      end

      def restore(stored)
        if stored.fetch('format', FORMAT) != FORMAT
          raise InvalidArgumentError, "this game was stored in format #{stored['format']}, by a later pgn2"
        end

        @tags, @comment, @pgn = stored.values_at('tags', 'comment', 'pgn')
        @shared_tags = true
        keep_result(stored['result'])
        @location = stored['location'] && Location.new(*stored['location'])
        # 2.0 stored the instance variables.
        @moves = stored.key?('lines') ? unflatten(stored['lines']) : stored.fetch('moves')
        hand_out_moves # Whatever was stored with the game may hold them too.
      end

      def flatten(main_line = own_moves)
        lines = [main_line]
        places = {}.compare_by_identity
        flat = []
        while (line = lines[flat.size])
          flat << line.map do |move|
            move = MoveText.wrap(move)
            variations = if move.variations?
                           move.variations.map do |other|
                             places[other] ||= (lines << other).size - 1
                           end
                         else
                           []
                         end
            [move.notation.dup, copy_of(move.annotation), move.comment.dup, move.starting_comment.dup, variations]
          end
        end
        flat
      end

      def copy_of(annotation) = annotation.is_a?(Array) ? annotation.map(&:dup) : annotation.dup

      def unflatten(flat)
        lines = flat.map { [] }
        flat.zip(lines) do |moves, line|
          moves.each do |notation, annotation, comment, starting_comment, variations|
            move = MoveText.new(notation, annotation, nil, variations.map { |place| lines.fetch(place) })
            move.comment = comment
            move.starting_comment = starting_comment if starting_comment
            line << move
          end
        end
        lines.first
      end
    end
    private_constant :Storage
  end
end
