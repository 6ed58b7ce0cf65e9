# frozen_string_literal: true

module PGN
  module Reports
    # The chosen games of some inputs, one at a time. It takes the options of {PGN.count}, except `threads:`.
    class Games
      # @return [Query]
      attr_reader :query

      def initialize(sources, where: nil, shard: nil, validate: true, **options)
        @query = Reader::Where.query(where, options.slice(*Query::CRITERIA))
        @reading = options.except(*Query::CRITERIA)
        @validate = validate || options[:strict]
        @shard = Bulk::Shard.new(shard).tap { _1.check(query) }
        inputs = (sources.is_a?(Array) ? sources : [sources]).map { |source| Reader::Input.for(source) }
        @readers = @shard.parts(inputs, encoding: options[:encoding]).compact.map { Reader.new(_1, **@reading) }
      end

      def each(&)
        selection = Reader::Selection.new(query, query.native, @validate)
        @readers.each { |reader| selection.read(reader, &) }
        selection.finish(whole: @shard.whole?, &)
        nil
      ensure
        selection&.close
      end
    end
  end
end
