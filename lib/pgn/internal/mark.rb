# frozen_string_literal: true

module PGN
  # What arrows and highlights share: a colour, some squares, and a spelling such as `Ge2e4`.
  module Mark
    COLORS = { 'G' => :green, 'R' => :red, 'Y' => :yellow, 'B' => :blue }.freeze

    # Methods of the two classes.
    module Reading
      # Takes `"Re2e4"`, `["e2", "e4", :red]`, a `Hash` of the members, or an instance. The colour is optional.
      def from(mark)
        case mark
        when self then mark
        when Hash then new(**mark.transform_keys { |key| key.to_s.to_sym }.slice(*members))
        when Array then from_parts(mark, mark)
        when String then from_parts(spelled_parts(Text.utf8(mark)), mark)
        else raise WrongTypeError, "expected a #{self}, a String, an Array or a Hash, not #{mark.class}"
        end
      end

      private

      def spelled_parts(text)
        letter = text[/\A[A-Z]/]
        [*text.delete_prefix(letter.to_s).scan(/..?/m), *letter]
      end

      # The squares, then perhaps the colour.
      def from_parts(parts, mark)
        return new(**members.rotate.zip(parts).to_h.compact) if parts.size <= members.size

        raise InvalidArgumentError, "cannot read #{mark.inspect} as a #{self}"
      end
    end

    def initialize(color: :green, **squares)
      super(color: color_named(color), **squares)
      members.drop(1).each { |member| self[member] = square_named(self[member], member) }
      freeze
    end

    # As a comment spells it.
    def to_s = [COLORS.key(color), *to_a.drop(1)].join

    private

    def color_named(name)
      COLORS[name.to_s] || COLORS.values.find { |color| color.name == name.to_s } ||
        raise(InvalidArgumentError, "a color is one of #{COLORS.values.join(', ')}, not #{name.inspect}")
    end

    def square_named(name, member)
      return -Text.utf8(name) if name.is_a?(String) && Text.utf8(name).match?(/\A[a-h][1-8]\z/)

      raise InvalidArgumentError, "#{member}: must be a square such as 'e4', not #{name.inspect}"
    end
  end
  private_constant :Mark
end
