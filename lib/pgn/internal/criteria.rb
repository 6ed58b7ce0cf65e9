# frozen_string_literal: true

module PGN
  # Turns the Ruby values of criteria into the texts that the core's table of them reads.
  module Criteria
    # For each name: the kind of its values, and what a command's help says.
    TABLE = Ractor.make_shareable(
      Native::Query.criteria.to_h { |name, kind, *help| [name.to_sym, [kind.downcase.to_sym, *help]] }
    )

    # More than any query may be, in any encoding, so that an endless file is refused as too long.
    MOST_FILE_BYTES = 1 << 20

    class << self
      # @return [Hash] frozen, with one spelling for each meaning
      def normalize(criteria)
        criteria = with_files_read(with_variant_of(criteria[:fen], criteria))
        normal = criteria.to_h { |name, value| [name, normal(name, value, criteria)] }.compact
        normal.to_h { |name, value| [name, name == :tag ? value : Ractor.make_shareable(value, copy: true)] }.freeze
      end

      def kind(name) = TABLE.fetch(name).first

      # @param criteria [Hash] from {normalize}
      # @param pools [Boolean] whether positions are added up, so that variants must not be mixed
      def native(criteria, reaching: nil, finds_slips: false, pools: false)
        named = criteria.except(:tag, *(:unique if criteria[:unique_by]))
        texts = named.map do |name, value|
          [name.name, name == :moves ? [fen_after(nil, value, variant(criteria))] : several(value).map(&:to_s)]
        end
        Native::Query.new(texts, Reader::Where.tests(criteria.fetch(:tag, {})).first, reaching, [finds_slips, pools])
      end

      # @param list [String, Array] with commas between the words of a string
      def words(list)
        words = several(list).flat_map { |one| text(one).split(',').map(&:strip) }
        words.empty? ? Arguments.refuse(list, 'a list of one or more values') : words
      end

      def tag_name(name) = Native::Query.spell('tag', name)

      def fen(position)
        case position
        when Position then position.fen
        when FEN then position.to_s
        else Text.utf8(position)
        end
      end

      # @return [String] the FEN after `moves`, which may have numbers
      def fen_after(start, moves, variant)
        start = fen(start || Position.start(variant:))
        line = line(moves || [])
        line.empty? ? start : line.reduce(Position.from_fen(start, variant:), :move).fen
      end

      # @return [Symbol] the one in which the criteria's moves and positions are read
      def variant(criteria)
        named = criteria[:variant] && variants(criteria)
        named&.one? ? named.first : :standard
      end

      # Adds the variant that positions are of, unless the criteria name some.
      def with_variant_of(positions, criteria)
        own = several(positions).filter_map { |position| Variant.of_position(position) }.uniq
        return own.empty? ? criteria : criteria.merge(variant: own) unless criteria.key?(:variant)

        other = (own - variants(criteria)).first or return criteria
        raise InvalidArgumentError, "the position is of #{Variant.title(other)}, which is not the variant asked for"
      end

      def line(moves) = several(moves).flat_map { |move| Arguments.keyed?(move) ? [move] : MoveList.split(move) }

      private

      def variants(criteria) = names(:variant, criteria[:variant] || :standard).map { Variant.of_tag(_1) }.uniq

      def numbered(moves, criteria)
        raise InvalidArgumentError, 'to play the moves, name one variant' unless variants(criteria).one?

        MoveList.numbered(Position.start(variant: variant(criteria)), line(moves))
      end

      def with_files_read(criteria)
        return criteria unless criteria.key?(:where_file)

        texts = several(criteria[:where_file]).map { |path| query_in(path) }
        criteria.except(:where_file).merge(where: several(criteria.fetch(:where, [])) + texts)
      end

      def query_in(path)
        raise WrongTypeError, "expected a path, not #{path.class}" unless Reader::Input.path?(path)
        raise Errno::EISDIR, File.path(path) if File.directory?(path)

        text = File.open(path, 'rb:BOM|UTF-8') do |file|
          String.new(file.read(MOST_FILE_BYTES) || '', encoding: file.external_encoding)
        end
        spell(:where, Text.utf8(text))
      rescue QueryError => e
        raise QueryError.new("#{Text.utf8(File.path(path))}: #{e.message}", e.line, e.column)
      end

      def normal(name, value, criteria)
        case kind(name)
        when :flag then (true if value)
        when :number then Arguments.whole_number(value, 0.., "a whole number from 0, as #{name} must be")
        when :date then spell(name, Reader::Where.text(value))
        when :all then texts(name, value)
        when :any then choices(name, value)
        when :anyname then names(name, value)
        when :moves then numbered(value, criteria)
        when :ranges then ranges(name, value)
        else tags(value)
        end
      end

      def spell(name, text) = Native::Query.spell(name.name, text)

      def texts(name, value) = several(value).map { |one| spell(name, name == :fen ? fen(one) : text(one)) }

      def choices(name, value)
        words(several(value).map { |one| one.is_a?(Range) ? eco_range(one) : one }).map { |word| spell(name, word) }
      end

      def names(name, value) = choices(name, value).map(&:to_sym)

      def eco_range(range)
        Arguments.refuse(range, 'a range that includes its end') if range.exclude_end?
        "#{range.begin || 'A'}-#{range.end || 'E'}"
      end

      def ranges(name, value)
        texts = several(value).map do |one|
          case one
          when Range then number_range(one)
          when Numeric then one.to_s
          else one
          end
        end
        words(texts).map { |word| spell(name, word) }
      end

      def number_range(range)
        first = range.begin || 1
        Arguments.refuse(range, 'a range of whole numbers') unless [first, *range.end].all?(Integer)
        "#{first}-#{range.end && range.exclude_end? ? range.end - 1 : range.end}"
      end

      def several(value) = value.is_a?(Array) ? value : [value]

      def text(value) = Text.utf8(value.is_a?(Symbol) ? value.name : value)

      def tags(tags)
        tests = Arguments.instance(tags, Hash).to_h { |name, wanted| [tag_name(text(name)).freeze, kept(wanted)] }
        tests.freeze
      end

      # A copy that cannot change. An object with a `===` of its own stays the caller's.
      def kept(wanted)
        return wanted.map { |one| kept(one) }.freeze if wanted.is_a?(Array)

        Reader::Where.own_test?(wanted) ? wanted : Ractor.make_shareable(wanted, copy: true)
      end
    end
  end
end
