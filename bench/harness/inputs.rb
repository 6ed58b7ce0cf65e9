# frozen_string_literal: true

require 'fileutils'

module Bench
  # The files that rows read. Big ones are made once, under tmp/bench/.
  module Inputs
    CORPUS = ENV.fetch('PGN2_CORPUS') { File.expand_path('../../../shared/corpus', __dir__) }
    # Online games with clocks and evals, and bare over-the-board games.
    COLLECTIONS = %w[lichess masters].freeze
    MASTER_GAMES_IN_A_MEGABYTE = 1500
    # The corpus's small files, which are read as they lie.
    SAMPLES = %w[games/lichess.pgn games/twic.pgn].freeze

    def corpus(path)
      File.join(CORPUS, path).tap do |file|
        raise Failure, "#{file} is missing: set PGN2_CORPUS to the corpus" unless File.exist?(file)
      end
    end

    # @return [String] the path of a collection's good games, repeated only if they are short of that size
    def all_games(collection, megabytes: Integer(ENV.fetch('BENCH_MB', 100)))
      source = collection == 'masters' ? legal_masters : corpus("games/#{collection}.pgn")
      return source if File.size(source) >= megabytes * 1_000_000

      made("#{collection}-#{megabytes}mb.pgn") do |path|
        text = "#{File.binread(source).rstrip}\n\n"
        File.open(path, 'wb') { |file| file.write(text) while file.pos < megabytes * 1_000_000 }
      end
    end

    # For slow peers. The masters are drawn at random and rewritten, since python-chess misreads a few as they lie.
    # @return [String] the path of about that much of a collection
    def some_games(collection, megabytes:)
      return megabytes == 1 ? corpus('games/lichess.pgn') : all_games(collection, megabytes:) if collection == 'lichess'

      made("masters-sample-#{megabytes}mb.pgn") do |path|
        File.open(path, 'wb') { |file| PGN.format(legal_masters, file, sample: MASTER_GAMES_IN_A_MEGABYTE * megabytes) }
      end
    end

    # Some peers stop at an illegal move.
    def legal_masters
      made('masters-legal.pgn') do |path|
        File.open(path, 'wb') { |file| PGN.filter(masters, file, validate: true, on_error: :skip, on_warning: :skip) }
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
