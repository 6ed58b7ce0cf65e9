# frozen_string_literal: true

module PGN
  class Engine
    # What engines call the variants, in `UCI_Variant` and in XBoard's `variant`.
    # @api private
    module VariantNames
      # The best name comes first. `suicide` is not Antichess, since there a stalemate goes to the side with fewer men.
      NAMES = Ractor.make_shareable(
        { standard: %w[chess standard normal], crazyhouse: %w[crazyhouse], atomic: %w[atomic],
          antichess: %w[antichess giveaway], king_of_the_hill: %w[kingofthehill king-of-the-hill koth],
          three_check: %w[3check threecheck three-check], horde: %w[horde],
          racing_kings: %w[racingkings racing-kings] }
      )

      class << self
        # @param offered [Array<String>] an engine's names
        # @return [String, nil] the one for `variant`, as the engine spells it
        def find(variant, offered)
          NAMES.fetch(variant).filter_map { |name| offered.find { name.casecmp?(_1) } }.first
        end

        # @return [Array<Symbol>] standard chess, and the variants among an engine's names
        def variants(offered) = NAMES.keys.select { |variant| variant == :standard || find(variant, offered) }
      end
    end
    private_constant :VariantNames
  end
end
