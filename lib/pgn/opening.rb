# frozen_string_literal: true

module PGN
  # A named opening, such as `B90`, `Sicilian Defense: Najdorf Variation` of the family `Sicilian Defense`.
  Opening = Struct.new(:eco, :name, :family) do
    def initialize(eco, name, family)
      super(-eco, -name, -family)
      freeze
    end

    # @return [String] the code and the name
    def to_s = "#{eco} #{name}"
  end
end
