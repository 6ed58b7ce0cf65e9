# frozen_string_literal: true

module PGN
  class Bulk
    # {PGN.sort}
    class Sort < Bulk
      DEFAULT_ORDER = 'Date,Event,Round'

      def self.call(sources, output, by: nil, **options)
        order = order(by)
        games = self.open(sources, **options.except(:append))
        games.sort_into(output, order, **options.slice(:append)) { |slip| warn(slip) if by }
      end

      # @param by [String, Symbol, Array, nil] the names of tags, each with `-` before it to descend
      # @return [Array<Array(String, Boolean)>] each name, and whether it descends
      def self.order(by)
        Criteria.words(by.nil? ? DEFAULT_ORDER : by).map do |word|
          [Criteria.tag_name(word.delete_prefix('-')), word.start_with?('-')]
        end
      end

      # @yieldparam slip [String] a message for each tag of the order that none of the games has
      # @return [Integer] how many games were written
      def sort_into(output, order, **placing)
        sorter = Native::Sort.new(order)
        writing(output, :pgn, **placing) do |io, destination|
          games = run { |search, *input| sorter.start(search, *input) }.chosen
          destination.check_count(games)
          absent_tags = sorter.finish
          absent_tags.each { |tag| yield "pgn2: no game has the tag #{tag} to sort by." } if games.positive?
          while (text = sorter.next_piece)
            deliver(nil, io, :text, text)
          end
          games
        end
      ensure
        sorter&.close
      end
    end
  end
end
