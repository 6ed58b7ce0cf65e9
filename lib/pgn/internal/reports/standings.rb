# frozen_string_literal: true

require_relative 'standings/event'
require_relative 'standings/crosstable'
require_relative 'standings/sheets'

module PGN
  module Reports
    # The table of each event that some games belong to.
    class Standings
      FORMATS = %i[csv html].freeze

      # The work of {PGN.standings}.
      def self.call(sources, crosstable: nil, to: nil, validate: false, **options)
        format = Reports.format(to, FORMATS)
        standings = new(crosstable:)
        Games.new(sources, validate:, **options).each { |game| standings.add(game) }
        format ? Sheets.public_send(format, standings.to_a) : standings.to_a
      end

      # @param crosstable [Boolean, nil] by default, for round robins
      def initialize(crosstable: nil)
        @crosstable = crosstable
        @events = Hash.new { |events, name| events[name] = Event.new(name) }
      end

      def add(game) = @events[Labels.tag(game, 'Event')].add(game)

      # @return [Array<Hash>] in the order of their first games
      def to_a = @events.values.map { |event| event.to_h(crosstable: @crosstable) }
    end
  end
end
