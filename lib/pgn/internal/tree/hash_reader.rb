# frozen_string_literal: true

module PGN
  class Tree
    # Reads what {HashWriter} writes. It trusts nothing, since the hash has usually been stored or sent.
    class HashReader
      def initialize(hash)
        @hash = checked(hash, Hash, 'the game')
      end

      def game(kind) = Copy.game(moves, tags, text(@hash, :result, 'the game'), text(@hash, :comment, 'the game'), kind)

      private

      def tags
        tags = checked(field(@hash, :tags) || {}, Hash, 'tags').to_h do |name, value|
          value = value.to_s if value.is_a?(Numeric)
          [Text.utf8(name.to_s), Text.utf8(checked(value, String, "tag #{name.inspect}")).dup]
        end
        tags unless tags.empty?
      end

      # Each variation must be named exactly once, by a line that is itself in the game: so the result is a
      # tree, and nothing is dropped.
      def moves
        @variations = checked(field(@hash, :variations) || [], Array, 'variations')
        @unused = @variations.each_index.to_h { |number| [number, true] }
        @pending = [[field(@hash, :moves), 'moves', main = []]]
        read_line(*@pending.pop) until @pending.empty?
        refuse("variations[#{@unused.keys.first}] belongs to no move") unless @unused.empty?
        main
      end

      def read_line(entries, name, line)
        checked(entries, Array, name).each_with_index { |entry, index| line << move(entry, "#{name}[#{index}]") }
      end

      def move(entry, name)
        notation = text(checked(entry, Hash, name), :notation, name) || refuse("#{name} has no notation")
        MoveText.new(notation, annotation(entry, name), nil, variations(entry, name)).tap do |move|
          move.comment = text(entry, :comment, name)
          move.starting_comment = text(entry, :starting_comment, name)
        end
      end

      def annotation(entry, name)
        return unless (words = field(entry, :annotation))

        checked(words, Array, "the annotation of #{name}").map do |word|
          Text.utf8(checked(word, String, "each annotation of #{name}")).dup
        end
      end

      def variations(entry, name)
        checked(field(entry, :variations) || [], Array, "the variations of #{name}").map do |number|
          checked(number, Integer, "each variation of #{name}")
          refuse("#{name} names variations[#{number}], which is missing or taken") unless @unused.delete(number)

          [].tap { |line| @pending << [@variations[number], "variations[#{number}]", line] }
        end
      end

      def field(hash, key) = hash.fetch(key) { hash.fetch(key.name, nil) }

      def text(hash, key, name)
        value = field(hash, key)
        Text.utf8(checked(value, String, "the #{key} of #{name}")).dup unless value.nil?
      end

      def checked(value, kind, name)
        value.is_a?(kind) ? value : refuse("#{name} must be of class #{kind}, not #{value.class}")
      end

      def refuse(reason) = raise(InvalidArgumentError, "not a stored game: #{reason}")
    end
  end
end
