# frozen_string_literal: true

module PGN
  # Checks what users give as criteria, and puts it as the native query takes it.
  module Criteria
    RESULTS = %w[1-0 0-1 1/2-1/2 *].freeze
    DRAWS = %w[1/2 ½-½ 0.5-0.5 draw].freeze
    ENDINGS = %i[checkmate stalemate insufficient_material seventyfive_moves fivefold_repetition fifty_moves
                 threefold_repetition ongoing].freeze
    SAME_GAME = %w[players start moves].freeze
    DATE = %r{\A(\d{4})(?:[./-](?:(0?[1-9]|1[0-2])|\?\?)(?:[./-](?:(0?[1-9]|[12]\d|3[01])|\?\?))?)?\z}
    ECO = /\A([A-E]\d{0,2})(?:-([A-E]\d{0,2}))?\z/
    TAG_NAME = /\A\w[\w+#=:-]*\z/
    # No number can matter past this, and the native side takes machine words.
    LARGEST = (2**32) - 1

    class << self
      # @return [Hash] frozen, with one spelling for each meaning
      def normalize(criteria)
        normal = criteria.to_h { |name, value| [name, normal(name, value)] }
        Ractor.make_shareable(normal.select { |_, value| value }, copy: true)
      end

      def native(criteria)
        pair = ->(*names) { criteria.values_at(*names) if criteria.slice(*names).any? }
        [*criteria.flat_map { |name, value| native_each(name, value) },
         *pair[:min_elo, :max_elo]&.then { |least, most| [[:ratings, *bounds(least, most)]] },
         *pair[:min_plies, :max_plies]&.then { |least, most| [[:plies, *bounds(least, most)]] },
         *pair[:since, :until]&.then { |first, last| [[:days, *bounds(day(first, 1, 1), day(last, 12, 31))]] },
         [:unique_by, traits(criteria[:unique_by] || (criteria[:unique] ? SAME_GAME : []))]]
      end

      # @param list [String, Array] with commas between the words of a string
      def words(list)
        words = several(list).flat_map { |one| text(one).split(',').map(&:strip) }
        words.empty? ? Arguments.refuse(list, 'a list of one or more values') : words
      end

      def tag_name(name) = TAG_NAME.match?(name) ? name : Arguments.refuse(name, 'the name of a tag')

      def pattern?(wanted) = several(wanted).any?(Regexp)

      def fen(position)
        case position
        when Position then position.fen
        when FEN then position.to_s
        else Text.utf8(position)
        end
      end

      # @return [String] the FEN after `moves`, which may have numbers
      def fen_after(start, moves)
        start = fen(start || FEN::INITIAL)
        line = several(moves || []).flat_map { |text| MoveList.split(text) }
        line.empty? ? start : line.reduce(Position.from_fen(start), :move).fen
      end

      private

      def normal(name, value)
        case name
        when :player, :white, :black, :material then several(value).map { |one| text(one) }
        when :fen then several(value).map { |one| fen(one) }
        when :since, :until then date(value)
        when :tag then tags(value)
        when :unique then value && true
        when :result, :eco, :ends, :unique_by then choices(name, value)
        else Arguments.whole_number(value, 0.., "a whole number from 0, as #{name} must be")
        end
      end

      def choices(name, value)
        case name
        when :result then words(value).map { |word| result(word) }
        when :ends then words(value).map { |word| ending(word) }
        when :unique_by then words(value).map { |word| trait(word) }
        else words(several(value).map { |one| one.is_a?(Range) ? "#{one.begin || 'A'}-#{last_code(one)}" : one })
        end
      end

      def native_each(name, value)
        case name
        when :player, :white, :black, :material, :fen then value.map { |one| [name, one] }
        when :result, :ends then [[name, value.map(&:to_s)]]
        when :eco then [[name, value.map { |range| eco_range(range) }]]
        when :tag then native_tags(value)
        when :limit then [[name, [value, LARGEST**2].min]]
        else []
        end
      end

      def native_tags(tags) = tags.filter_map { |tag, wanted| [:tag, tag, tag_tests(wanted)] unless pattern?(wanted) }

      def several(value) = value.is_a?(Array) ? value : [value]

      def text(value) = Text.utf8(value.is_a?(Symbol) ? value.name : value)

      def bounds(least, most) = [least || 0, most || LARGEST].map { |bound| [bound, LARGEST].min }

      # Taken for a tag that no game has, `Moves` would make every game a duplicate.
      def trait(word) = SAME_GAME.find { |name| name.casecmp?(word) } || tag_name(word)

      def traits(names) = names.flat_map { |name| name == 'players' ? %w[White Black] : name }

      def result(word)
        return '1/2-1/2' if DRAWS.include?(word)

        RESULTS.include?(word) ? word : Arguments.refuse(word, "a result: one of #{RESULTS.join(', ')}")
      end

      def ending(word)
        ENDINGS.find { |ending| ending.name == word.downcase.tr('-', '_') } ||
          Arguments.refuse(word, "an ending: one of #{ENDINGS.join(', ')}")
      end

      def date(value)
        written = value.respond_to?(:strftime) ? value.strftime('%Y.%m.%d') : Text.utf8(value.to_s)
        fields = DATE.match(written) || Arguments.refuse(value, 'a date, such as 1997, 1997.05 or 1997.05.11')
        fields.captures.take_while(&:itself).map { |number| number.rjust(2, '0') }.join('.')
      end

      def day(date, *missing)
        return unless date

        year, month, day = date.split('.').map(&:to_i)
        (year * 10_000) + ((month || missing.first) * 100) + (day || missing.last)
      end

      def last_code(range)
        range.exclude_end? ? Arguments.refuse(range, 'a range that includes its end') : range.end || 'E'
      end

      def eco_range(range)
        first, last = ECO.match(range.upcase)&.captures
        codes = first && [first.ljust(3, '0'), (last || first).ljust(3, '9')]
        codes && codes == codes.sort ? codes : Arguments.refuse(range, 'an ECO code or range, such as B20-B99')
      end

      def tags(tags)
        Arguments.instance(tags, Hash).to_h do |name, wanted|
          tag_tests(wanted)
          [tag_name(text(name)), wanted]
        end
      end

      def tag_tests(wanted)
        Reader::Where.tests(wanted).each do |kind, test|
          next unless kind == :case

          raise InvalidArgumentError, 'a query takes values, ranges and regular expressions for a tag, ' \
                                      "not a #{test.class}: give that to PGN.foreach as where: { name => test }"
        end
      end
    end
  end
end
