# frozen_string_literal: true

module PGN
  class Reader
    # Turns the `where:` option into tests that run in the native reader.
    module Where
      class << self
        def selection(where)
          return if where.nil?
          return Native::Selection.new(tags(where), nil) if where.is_a?(Hash)
          return Native::Selection.new(tags(where.patterns), where.native) if where.is_a?(Query)

          raise WrongTypeError, "where must be a PGN::Query or a Hash of tag names and tests, not #{where.class}"
        end

        def tests(wanted) = (wanted.is_a?(Array) ? wanted : [wanted]).map { |one| test(one) }

        private

        def tags(where) = where.map { |name, wanted| [Text.utf8(name.to_s), tests(wanted)] }

        def test(wanted)
          case wanted
          when nil then [:absent]
          when String, Symbol then [:equals, Text.utf8(wanted.to_s)]
          when Numeric then range(wanted..wanted)
          when Range then range(wanted)
          when Regexp then [:regexp, wanted]
          else wanted.respond_to?(:strftime) ? [:equals, text(wanted)] : [:case, wanted]
          end
        end

        def range(range)
          ends = [range.begin, range.end]
          return [:numbers, *ends.map { |bound| bound&.to_f }, range.exclude_end?] if ends.any?(Numeric)

          [:texts, *ends.map { |bound| bound && text(bound) }, range.exclude_end?]
        end

        def text(value) = value.respond_to?(:strftime) ? value.strftime('%Y.%m.%d') : Text.utf8(value.to_s)
      end
    end
  end
end
