# frozen_string_literal: true

module PGN
  module Reports
    # The chosen games of some inputs, one at a time. It takes the options of {PGN.count}, except `threads:`.
    class Games
      # @return [Query]
      attr_reader :query

      def initialize(sources, where: nil, shard: nil, validate: true, **options)
        parts, @query, @origin = Bulk.choose(sources, where:, shard:, **options)
        @validate = validate || options[:strict]
        @readers = parts.compact.map { Reader.new(_1, **options.except(*Query::CRITERIA)) }
      end

      def each(&)
        selection = Reader::Selection.new(query, query.native, @validate)
        @readers.each { |reader| selection.read(reader, &) }
        selection.finish(whole: @origin.fetch(:whole), &)
        nil
      ensure
        selection&.close
      end
    end
  end
end
