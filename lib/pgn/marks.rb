# frozen_string_literal: true

module PGN
  # What arrows and highlights share: a colour, some squares, and a spelling such as `Ge2e4`.
  module Mark
    COLORS = { 'G' => :green, 'R' => :red, 'Y' => :yellow, 'B' => :blue }.freeze

    # Methods of the two classes.
    module Reading
      # Takes a spelling (`"Re2e4"`, or without the letter for green), a `Hash` of the members, or an instance.
      def from(mark)
        return mark if mark.is_a?(self)
        return new(**mark.transform_keys { |key| key.to_s.to_sym }.slice(*members)) if mark.is_a?(Hash)
        raise WrongTypeError, "expected a #{self}, a String or a Hash, not #{mark.class}" unless mark.is_a?(String)

        letter, squares = Text.utf8(mark).match(/\A([A-Z])?((?:\w\w){#{members.size - 1}})\z/)&.captures
        raise InvalidArgumentError, "cannot read #{mark.inspect} as a #{self}" unless squares

        new(**members.zip([letter || :green, *squares.scan(/../)]).to_h)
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

  # An arrow drawn on the board: `Arrow.new(from: 'e2', to: 'e4', color: :red)`.
  # The colours are `:green` (the default), `:red`, `:yellow` and `:blue`.
  Arrow = Struct.new(:color, :from, :to, keyword_init: true).include(Mark).extend(Mark::Reading)

  # A square marked on the board: `Highlight.new(square: 'd5', color: :red)`, in the colours of {Arrow}.
  Highlight = Struct.new(:color, :square, keyword_init: true).include(Mark).extend(Mark::Reading)
end
