# frozen_string_literal: true

require_relative '../../lib/pgn'
require_relative 'inputs'
require_relative 'programs'
require_relative 'race'
require_relative 'table'

# Sets pgn2 beside its peers. Each file of bench/rows/ declares rows with {row} and {figure}.
module Bench
  ROOT = File.expand_path('../..', __dir__)
  SCRATCH = File.join(ROOT, 'tmp/bench')

  # A row whose program failed, or whose two sides disagree.
  class Failure < StandardError; end

  # What the blocks of a row can call.
  class Tools
    include Inputs
    include Programs
  end

  Row = Struct.new(:name, :peer, :file, :measure)

  @rows = []

  class << self
    # Declares a race. The block prepares its input, untimed, and names the sides with `ours` and `theirs`.
    # @param target [Numeric, nil] the least ratio of the peer's time to ours
    # @param clock [:cpu, :wall] wall time is for work on several threads
    def row(name, peer:, target: nil, clock: :cpu, runs: 3, &setup)
      add(name, peer, setup) do
        race = Race.new(clock)
        race.instance_exec(&setup)
        ours, theirs = race.best_times(Integer(ENV.fetch('BENCH_RUNS', runs)))
        Table.race(ours, theirs, target, clock)
      end
    end

    # Declares a figure that has no peer, such as memory. The block returns it.
    def figure(name, unit:, under: nil, &measure)
      add(name, '', measure) { Table.figure(Tools.new.instance_exec(&measure), unit, under) }
    end

    # @return [Boolean] whether every chosen row ran and agreed with its peer; a missed target only shows
    def run(words)
      rows = words.empty? ? @rows : @rows.select { |row| words.any? { |word| mentions?(row, word) } }
      abort "No row matches. The rows are:\n#{@rows.map(&:name).uniq.join("\n")}" if rows.empty?

      table = Table.new(rows)
      table.print_head
      rows.map { |row| report(row, table) }.all?
    end

    private

    def add(name, peer, source, &measure)
      @rows << Row.new(name, peer, File.basename(source.source_location.first), measure)
    end

    def mentions?(row, word) = "#{row.file} #{row.name} #{row.peer}".downcase.include?(word.downcase)

    def report(row, table)
      table.print_row(row, row.measure.call)
      true
    rescue StandardError => e
      table.print_row(row, ['', '', '', '', 'FAILED'])
      warn "#{e.class}: #{e.message}"
      false
    end
  end
end
