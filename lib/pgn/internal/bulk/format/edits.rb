# frozen_string_literal: true

require_relative '../../lookup'

module PGN
  class Bulk
    class Format < Bulk
      # The keywords that say what {PGN.format} changes, checked before any work is done.
      class Edits
        # Each is kept unless it is `false`.
        PARTS = %i[comments variations annotations clocks evals].freeze
        OPTIONS = [*PARTS, :set_tag, :drop_tag, :keep_tags, :add, :names, :fix_results, :plies, :notation,
                   :write_language, :width, :keep_line_breaks, :repair, :mark].freeze
        # Far more than a table of every rated player takes, and a stop for a path such as /dev/zero.
        LARGEST_TABLE = 256 << 20

        # @return [Native::Format]
        attr_reader :native
        attr_reader :width
        # @return [Array<String>] the paths that were read
        attr_reader :files

        # @param encoding [String, Encoding, nil] of the games, and so of a table of names that is not in Unicode
        def initialize(encoding: nil, **options)
          @files = []
          @encoding = encoding
          @keep_line_breaks = options[:keep_line_breaks] ? true : false
          @width = count(options[:width] || Native::Format::WIDTH, 'width')
          @mark = (text(options[:mark]) if options[:mark])
          Arguments.refuse(@mark, 'a mark: it needs some text') if @mark && Text.squeeze(@mark).empty?
          @native = Native::Format.new(
            { width:, mark: @mark, **PARTS.to_h { |part| [part, options.fetch(part, true)] },
              **options.slice(:fix_results, :repair, :keep_line_breaks), **tags(options), **names(options[:names]),
              **moves(options) }
          )
        end

        def keep_line_breaks? = @keep_line_breaks

        def check_mark(query)
          return if @mark.nil? || query.native.position_test?

          raise InvalidArgumentError, "a mark needs a test of positions, such as a FEN or the query 'position(check)'"
        end

        # A table that renames nobody was most likely misread.
        # @param games [Integer] how many were written
        # @return [Array<String>]
        def notices(games)
          return [] if games.zero? || native.renamed?

          files.map do |path|
            "no row of #{Text.utf8(path)} matches a player or an event. Each row needs the whole old name, " \
              'as the games spell it, and then the new one.'
          end
        end

        private

        def tags(options)
          { set_tag: tag_values(options[:set_tag] || {}), drop_tag: list(options[:drop_tag]), add: list(options[:add]),
            keep_tags: (list(options[:keep_tags]) if options[:keep_tags]) }
        end

        def moves(options)
          { plies: (count(options[:plies], 'plies') if options[:plies]), notation: text(options[:notation] || :san),
            language: Native::Reader.language_code(text(options[:write_language] || :en)) }
        end

        def tag_values(tags)
          return tags.map { |name, value| [text(name), Text.utf8(value.to_s)] } if tags.is_a?(Hash)

          Array(tags).map do |pair|
            text(pair).split('=', 2).tap { |parts| Arguments.refuse(text(pair), 'NAME=VALUE') unless parts.size == 2 }
          end
        end

        def names(table)
          return { names: (table || {}).map { |pair| pair.map { text(_1) } } } if table.nil? || table.is_a?(Hash)
          raise WrongTypeError, "names must be a path or a Hash, not #{table.class}" unless Reader::Input.path?(table)

          @files << (path = Lookup.path(table))
          bytes = File.binread(path, LARGEST_TABLE + 1) || +''
          Arguments.refuse(path, 'a table of names: it is larger than 256 MiB') if bytes.size > LARGEST_TABLE
          { names: [], table: [Text.utf8(path), decoded(bytes)] }
        end

        def decoded(table)
          return table if table.include?("\0") || table.force_encoding(Encoding::UTF_8).valid_encoding?
          return table unless Reader::Input.charset(@encoding)

          encoding = Encoding.find(@encoding.to_s)
          encoding.ascii_compatible? ? Text.utf8(table.force_encoding(encoding)) : table
        end

        def list(words) = [nil, '', [], ['']].include?(words) ? [] : Criteria.words(words)

        def count(number, name) = [Arguments.at_least(0, number, name), Reader::LARGEST_LIMIT].min

        def text(value) = Text.utf8(value.is_a?(Symbol) ? value.name : value)
      end
    end
  end
end
