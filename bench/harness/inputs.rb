# frozen_string_literal: true

require 'fileutils'

module Bench
  # The files that rows read. Big ones are made once, under tmp/bench/.
  module Inputs
    CORPUS = ENV.fetch('PGN2_CORPUS') { File.expand_path('../../../shared/corpus', __dir__) }
    # Online games with clocks and evals, and bare over-the-board games.
    COLLECTIONS = %w[lichess twic].freeze

    def corpus(path)
      File.join(CORPUS, path).tap do |file|
        raise Failure, "#{file} is missing: set PGN2_CORPUS to the corpus" unless File.exist?(file)
      end
    end

    # @return [String] the path of a collection, repeated to at least that size
    def repeated(collection, megabytes: Integer(ENV.fetch('BENCH_MB', 100)))
      made("#{collection}-#{megabytes}mb.pgn") do |path|
        games = "#{File.binread(corpus("games/#{collection}.pgn")).rstrip}\n\n"
        File.open(path, 'wb') { |file| file.write(games) while file.pos < megabytes * 1_000_000 }
      end
    end

    # Real games in bulk, with no repeats to flatter a cache. Two of them have an illegal move.
    # @return [String] the path of the masters collection, unpacked
    def masters
      made('masters.pgn') { |path| run('zstd', '-q', '-d', '-f', corpus('masters/masters.pgn.zst'), '-o', path) }
    end

    # The window is shorter than one copy of a collection. A longer one would turn the repeats into
    # back-references, and decompression into mere copying.
    def zstd(path)
      made("#{File.basename(path)}.zst") { |packed| run('zstd', '-q', '-f', '--zstd=wlog=19', path, '-o', packed) }
    end

    # Yields a path to write, unless an earlier run made the file.
    # @return [String] the finished file's path
    def made(name)
      path = File.join(SCRATCH, name)
      return path if File.exist?(path)

      FileUtils.mkdir_p(SCRATCH)
      yield "#{path}.part"
      File.rename("#{path}.part", path)
      path
    end
  end
end
