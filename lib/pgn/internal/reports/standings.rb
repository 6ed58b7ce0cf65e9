# frozen_string_literal: true

require_relative 'standings/pairing'
require_relative 'standings/editions'
require_relative 'standings/event'
require_relative 'standings/crosstable'
require_relative 'standings/sheets'

module PGN
  module Reports
    # The table of each event that some games belong to.
    class Standings
      FORMATS = %i[csv html].freeze

      # The work of {PGN.standings}.
      def self.call(sources, crosstable: nil, editions: true, to: nil, validate: false, **options)
        format = Reports.format(to, FORMATS)
        standings = new(crosstable:, editions:)
        Games.new(sources, validate:, **options).each { |game| standings.add(game) }
        format ? Sheets.public_send(format, standings.to_a) : standings.to_a
      end

      # @param crosstable [Boolean, nil] by default, for round robins
      # @param editions [Boolean] whether a long pause starts another event of the same name
      def initialize(crosstable: nil, editions: true)
        @crosstable = crosstable
        @editions = editions
        @pairings = Hash.new { |pairings, name| pairings[name] = [] }
      end

      def add(game) = @pairings[Labels.tag(game, 'Event')] << Pairing.of(game)

      # @return [Array<Hash>] in the order of their names' first games
      def to_a
        @pairings.flat_map do |name, all|
          (@editions ? Editions.split(all) : [all]).map do |own|
            Event.new(name, own, other_editions: all.size - own.size).to_h(crosstable: @crosstable)
          end
        end
      end
    end
  end
end
