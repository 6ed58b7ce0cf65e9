# frozen_string_literal: true

module PGN
  module Reports
    class Standings
      # Tells apart the times that an event of one name was held, by the dates of its games.
      class Editions
        # In calendar months. It is longer than a league's winter break, and no longer than most of their summers.
        PAUSE = 5

        # @param pairings [Array<Pairing>]
        # @return [Array<Array<Pairing>>] the earliest first, and last those that fit none
        def self.split(pairings) = new(pairings).to_a

        def initialize(pairings)
          @pairings = pairings
          months = pairings.filter_map { month(_1.date) }.uniq.sort
          @spans = months.slice_when { |one, other| other - one >= PAUSE }.map { _1.first.._1.last }
        end

        def to_a
          dated, undated = @pairings.partition(&:date)
          groups = dated.group_by { start(_1.date) }.sort_by(&:first).map(&:last)
          groups.size > 1 ? [*groups, undated].reject(&:empty?) : [@pairings]
        end

        private

        def month(date) = date&.match(/\A(\d+)\.(0[1-9]|1[0-2])/) { (12 * _1[1].to_i) + _1[2].to_i - 1 }

        # A game that has only a year joins the first edition with a game in that year.
        # @return [Integer] the first month of the date's edition
        def start(date)
          first = month(date) || (12 * date.to_i)
          last = month(date) || (first + 11)
          span = @spans.bsearch { _1.end >= first }
          span && span.begin <= last ? span.begin : first
        end
      end
    end
  end
end
