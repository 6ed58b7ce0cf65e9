# frozen_string_literal: true

module PGN
  class Reader
    # Makes one query of the `where:` option and the keywords beside it, and puts tag tests as the core takes them.
    module Where
      # The criteria that are also the names of standard tags.
      TAG_NAMES = %i[white black result eco fen].freeze
      # In 3.0.0 these keys named tags, and they still do: the first two always, and the rest as Strings.
      ONLY_TAGS = %i[event opening].freeze
      LATER = %i[where where_file opponent speed moves games invert sample seed].freeze

      class << self
        def query(where, keywords)
          return (keywords.empty? ? where : where.merge(**keywords)) if where.is_a?(Query)
          return Query.new(**keywords) if where.nil?
          return Query.parse(where).merge(**keywords) if where.is_a?(String)
          return Query.new(where:).merge(**keywords) if where.is_a?(Array) && where.all?(String)
          return from_hash(where).merge(**keywords) if where.is_a?(Hash)

          raise WrongTypeError, "where must be a PGN::Query, a String or a Hash, not #{where.class}"
        end

        # @return [Array(Array, Array)] each tag with its tests, and the objects behind those that Ruby must make
        def tests(tags)
          hosted = []
          tests = tags.map do |name, wanted|
            [name, (wanted.is_a?(Array) ? wanted : [wanted]).map { |one| test(one, hosted) }]
          end
          [tests, hosted]
        end

        # Whether only the object's own `===` gives it a meaning.
        def own_test?(wanted)
          case wanted
          when nil, String, Symbol, Numeric, Range, Regexp then false
          else !wanted.respond_to?(:strftime)
          end
        end

        def text(value) = value.respond_to?(:strftime) ? value.strftime('%Y.%m.%d') : Text.utf8(value.to_s)

        private

        def from_hash(where)
          criteria, tags = where.partition { |key, value| criterion?(key, value) }
          criteria = once_each(criteria).transform_keys(&:to_sym)
          criteria[:tag] = once_each([*Arguments.instance(criteria[:tag] || {}, Hash), *tags]) if tags.any?
          Query.new(**criteria)
        end

        def criterion?(key, value)
          name = Query::CRITERIA.find { |criterion| criterion.name == key.to_s }
          return false if ONLY_TAGS.include?(name)
          return key.is_a?(Symbol) && variant_symbols?(value) if name == :variant
          return key.is_a?(Symbol) if LATER.include?(name)
          return !name.nil? unless TAG_NAMES.include?(name)

          key.is_a?(Symbol) && (value.is_a?(Array) ? value : [value]).all? { |one| suits?(name, one) }
        end

        # Any other value tests the `Variant` tag, as it did in 3.0.0.
        def variant_symbols?(value) = [*value].any? && [*value].all? { |one| one.is_a?(Symbol) && one == one.downcase }

        def suits?(criterion, value)
          case value
          when Range then criterion == :eco && !value.exclude_end?
          when String, Symbol then true
          else criterion == :fen && (value.is_a?(Position) || value.is_a?(FEN))
          end
        end

        # Letting one of two values win would drop a test without a word.
        def once_each(pairs)
          repeated, = pairs.map { |key, _| key.to_s }.tally.find { |_, times| times > 1 }
          repeated ? raise(InvalidArgumentError, "#{repeated} is given twice") : pairs.to_h.transform_keys(&:to_s)
        end

        def test(wanted, hosted)
          return [:hosted, hosted.push(wanted).size - 1] if wanted.is_a?(Regexp) || own_test?(wanted)

          case wanted
          when nil then [:absent]
          when Numeric then range(wanted..wanted)
          when Range then range(wanted)
          else [:equals, text(wanted)]
          end
        end

        def range(range)
          ends = [range.begin, range.end]
          return [:numbers, *ends.map { |bound| bound&.to_f }, range.exclude_end?] if ends.any?(Numeric)

          [:texts, *ends.map { |bound| bound && text(bound) }, range.exclude_end?]
        end
      end
    end
  end
end
