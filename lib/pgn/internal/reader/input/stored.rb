# frozen_string_literal: true

module PGN
  class Reader
    module Input
      # A database file. Its `open` yields the native database and the numbers of the games to read.
      class Stored
        attr_reader :path

        def self.in?(file, path)
          head = file.stat.zero? ? '' : file.pread(Native::Database::HEAD_BYTES, 0)
          Native::Database.starts_one?(head, path.to_s.b.downcase.end_with?('.pgndb'))
        end

        # @param native [Native::Database, nil] if it is open already
        # @param share [Range<Rational>] of its games, for a shard
        def initialize(path, native: nil, share: 0...1)
          @path = path
          @native = native
          @share = share
        end

        def encoding = nil

        def size = File.size?(path)&.then { |bytes| (bytes * (@share.end - @share.begin)).ceil }

        def database = self

        def part(share) = Stored.new(path, native: @native, share:)

        def open
          native = @native || Native::Database.open(path)
          games = native.size
          yield native, [(games * @share.begin).floor, (games * @share.end).floor]
        ensure
          native&.close unless @native
        end

        # Reads every byte of the file. The first shard does it for all.
        # @return [ParseWarning, nil]
        def verify
          surplus = @share.begin.zero? ? open { |native, _| native.verify } : 0
          return if surplus.zero?

          ParseWarning.new("#{surplus} bytes follow the end of the database and are not read. An import has not " \
                           'finished, or another program has added them', path:)
        end
      end
    end
  end
end
