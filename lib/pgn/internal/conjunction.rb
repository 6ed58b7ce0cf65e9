# frozen_string_literal: true

module PGN
  # Joins the criteria of two queries so that both hold. Letting either win would drop a test without a word.
  module Conjunction
    # They work on the games that the tests have chosen.
    PICKS = %i[unique unique_by sample seed limit].freeze
    NAMES = %i[player white black opponent].freeze

    class << self
      # @param left [Hash] from {Criteria.normalize}, as is `right`
      def of(left, right)
        keep_apart(:invert, [left, right].map { |criteria| criteria.except(*PICKS) })
        keep_apart(:opponent, [left, right].map { |criteria| criteria.slice(*NAMES) })
        left.merge(right) { |name, one, other| one == other ? one : both(name, one, other) }
      end

      private

      # The criterion `name` changes the meaning of the tests beside it, so it must not meet the other query's.
      def keep_apart(name, tests)
        return if tests.any?(&:empty?) || tests.uniq.one? || tests.none? { |criteria| criteria.key?(name) }

        refuse("#{name} in one would change the tests of the other")
      end

      def both(name, one, other)
        return one | other if Criteria.kind(name) == :all

        case name
        when :min_elo, :min_plies, :since then [one, other].max
        when :max_elo, :max_plies, :limit then [one, other].min
        # A year ends after each of its months.
        when :until then [one, other].min_by { |date| "#{date}.99" }
        when :tag then one.merge(other) { |tag, old, new| old == new ? old : refuse("both test the tag #{tag}") }
        else refuse("both have #{name}")
        end
      end

      def refuse(reason) = raise(InvalidArgumentError, "these queries cannot be merged: #{reason}")
    end
  end
  private_constant :Conjunction
end
