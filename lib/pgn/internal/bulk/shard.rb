# frozen_string_literal: true

module PGN
  class Bulk
    # One of several parts of some inputs. It follows from their sizes, so shards need no word from each other.
    #
    # The inputs are laid end to end and divided evenly. A plain file is cut at the next game after each border,
    # and a database by its games. Any other input goes whole to the shard that holds its middle.
    class Shard
      # @param shard [String, Array(Integer, Integer), nil] `nil` is the whole
      def initialize(shard)
        numbers = shard.is_a?(String) ? Text.utf8(shard).match(%r{\A(\d+)/(\d+)\z})&.captures&.map(&:to_i) : shard
        @number, @count = numbers = shard.nil? ? [1, 1] : numbers
        return if numbers.is_a?(Array) && numbers.size == 2 && numbers.all?(Integer) && @number.between?(1, @count)

        Arguments.refuse(shard, 'a shard: I/N with I from 1 to N, such as 2/8')
      end

      def whole? = @count == 1

      # Refuses the criteria that need the other shards' games.
      def check(query)
        name = (query.to_h.keys & %i[games sample]).first
        return if whole? || name.nil?

        raise InvalidArgumentError, "#{name} cannot go with a shard, which does not know how many games the others have"
      end

      # @param encoding [Object, nil] transcoding moves the games' offsets, so with one no file is cut
      # @return [Array] for each input its part in this shard, or `nil`
      def parts(inputs, encoding: nil)
        return inputs if whole?

        sizes = inputs.map { |input| size(input) }
        from, to = [@number - 1, @number].map { |border| ((sizes.sum * border) + @count - 1) / @count }
        position = 0
        inputs.zip(sizes).map do |input, size|
          share = [from, to].map { |border| (border - position).clamp(0, size) }
          position += size
          part(input, size, *share, cut: !encoding)
        end
      end

      private

      # An empty file and a pipe need a place in the row too.
      def size(input)
        File.stat(input.path) if input.is_a?(Reader::Input::Path)
        [input.size || 0, 1].max
      end

      def part(input, size, from, to, cut:)
        return if from == to
        return input if to - from == size

        database = input.database
        return database.part(Rational(from, size)...Rational(to, size)) if database

        offset, length = Native::Bulk.cut(input.path, from, to) if cut
        return (input if (from...to).cover?(size / 2)) unless offset

        Reader::Input::Path.new(input.path, offset:, length:) if length.positive?
      end
    end
  end
end
