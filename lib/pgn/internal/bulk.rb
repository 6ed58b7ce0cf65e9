# frozen_string_literal: true

require_relative 'bulk/shard'
require_relative 'bulk/writing'

module PGN
  # One query over some inputs: the work behind {PGN.count} and its kin, and behind their commands.
  class Bulk
    include Writing

    autoload :Dedupe, "#{__dir__}/bulk/dedupe"
    autoload :Export, "#{__dir__}/bulk/export"
    autoload :Filter, "#{__dir__}/bulk/filter"
    autoload :Format, "#{__dir__}/bulk/format"
    autoload :Layout, "#{__dir__}/bulk/layout"
    autoload :Report, "#{__dir__}/bulk/report"
    autoload :Sort, "#{__dir__}/bulk/sort"

    READING_OPTIONS = %i[encoding language strict on_error on_warning max_game_bytes max_depth].freeze

    # Takes the options of {PGN.count}.
    def self.open(sources, where: nil, shard: nil, **options)
      parts, query, origin = choose(sources, where:, shard:, **options)
      new(parts, query, origin:, **options.except(*Query::CRITERIA))
    end

    # What those options say to read.
    # @return [Array(Array, Query, Hash)] the parts, the query and the origin, as {.new} takes them
    def self.choose(sources, where:, shard:, **options)
      sources = [sources] unless sources.is_a?(Array)
      inputs = sources.map { |source| Reader::Input.for(source) }
      query = Reader::Where.query(where, options.slice(*Query::CRITERIA))
      shard = Shard.new(shard)
      shard.check(query)
      [shard.parts(inputs, encoding: options[:encoding]), query, { inputs: sources, whole: shard.whole? }]
    end

    # @param parts [Array] an input for each source, or `nil` where it belongs to other shards
    # @param on_duplicates [#call, nil] takes the text of dropped games
    # @param on_progress [#call, nil] takes the number of bytes read so far
    # @param on_outcome [#call, nil] takes a {Reader::Outcome} once all games are in
    # @param origin [Hash] what a {Destination} must know of the inputs
    def initialize(parts, query, threads: nil, validate: nil, on_duplicates: nil, on_progress: nil,
                   on_outcome: nil, origin: {}, **reading)
      @origin = origin
      @parts = parts
      @query = query
      @threads = Reader.thread_count(threads)
      # A skim would not notice what strict reading refuses.
      @validate = reading[:strict] || validate
      @on_duplicates = on_duplicates
      @on_progress = on_progress
      @on_outcome = on_outcome
      @reading = reading
      check_reading_options
    end

    def count = run(validate: @validate) { |search, *input| search.count(*input) }.chosen

    def check
      found = Check.new(bad: 0, errors: [], warnings: [])
      on_error = Reader.handler(:on_error, @reading[:on_error] || found.errors.method(:push))
      counting = ->(error) { on_error.call(error.tap { found.bad += 1 }) }
      @reading = @reading.merge(on_error: counting, on_warning: @reading[:on_warning] || found.warnings.method(:push))
      verify_databases
      good = run { |search, *input| search.count(*input) }.chosen
      found.tap { found.games = good + found.bad }
    end

    # Counts the openings of the games in a book's ledger.
    # @return [Integer] how many games went in
    def tally(ledger)
      raise InvalidArgumentError, 'books are for standard chess only' unless variant == :standard

      run(validate: @validate, pools: true) { |search, *input| ledger.start(search, *input) }.chosen
    end

    # For one database.
    # @return [Native::Bulk] with the numbers of the chosen games
    def list = run(validate: @validate) { |search, *input| Native::Database.list(search, *input) }

    def stats(top:)
      top = [Arguments.whole_number(top, 0.., 'a whole number from 0, as top must be'), Reader::LARGEST_LIMIT].min
      records = Reports::PlayerRecords.for(@query)
      search = run(validate: @validate != false) { |own, *input| records&.start(own, *input) || own.survey(*input) }
      Report.stats(*search.stats(top)).merge(records.to_h)
    end

    def explore(fen: nil, moves: nil)
      fen = fen_after(fen, moves)
      search = run(reaching: fen, pools: true) { |own, *input| own.explore(*input, fen) }
      Report.continuations(search.continuations)
    end

    # @param start [String, Position, FEN, nil] if it is a position of a variant, only that variant's games are read
    # @return [String] the FEN after `moves`
    def fen_after(start, moves)
      criteria = Criteria.with_variant_of(start, @query.to_h)
      @query = Query.new(**criteria) unless criteria == @query.to_h
      Criteria.fen_after(start, moves, variant)
    end

    def variant = Criteria.variant(@query.to_h)

    # Games that miss the root may join the tree later. But they must not use up a limit, or take another's place.
    # @return [Native::TreeVisits]
    def visits(fen, depth)
      reaching = fen if @query.to_h.keys.intersect?(%i[limit sample unique_by])
      Native::TreeVisits.new(fen, depth).tap { |visits| run(reaching:, pools: true) { |*input| visits.start(*input) } }
    end

    private

    def verify_databases
      on_warning = Reader.handler(:on_warning, @reading[:on_warning])
      @parts.filter_map { |part| part&.database&.verify }.each { |warning| on_warning.call(warning) }
    end

    # Before any output, and also when this shard has nothing to read.
    def check_reading_options
      unknown = @reading.keys - READING_OPTIONS
      Arguments.refuse(unknown.first, 'a criterion or an option') unless unknown.empty?
      Reader.new(Reader::Input::Literal.new(''), **@reading)
    end

    # The block starts the native run for one input.
    # @param reaching [String, nil] a FEN that each game must reach, even if the query is inverted
    def run(query = @query, validate: true, output: nil, reaching: nil, pools: false)
      native = query.native(reaching:, pools:, finds_slips: !@on_outcome.nil?)
      search = Native::Bulk.new(native, validate ? true : false, !@on_duplicates.nil?)
      @bytes_done = 0
      @parts.each_with_index do |part, index|
        next if part.nil? || search.full?

        @part = part
        @last = index == @parts.size - 1
        run_part(Reader.new(part, where: query, **@reading), search, output) { |*input| yield search, *input }
      end
      search.tap { finish_search(search, output) }
    end

    def finish_search(search, output)
      # A sample has no problems to report, and so needs no reader.
      while (deliveries = search.release)
        deliveries.each { |delivery| deliver(nil, output, *delivery) }
      end
      outcome = Reader::Outcome.new(*search.finish(@origin.fetch(:whole, true)))
      @on_outcome ? @on_outcome.call(outcome) : warn(*outcome.variants_left_out(@query, 'variant:'))
    end

    def run_part(reader, search, output, &start)
      reader.run(start, threads: @threads) do |_games, deliveries|
        deliveries.each { |delivery| deliver(reader, output, *delivery) }
        break if search.full?

        @on_progress&.call(@bytes_done + reader.bytes_read)
      end
      @bytes_done += reader.bytes_read
    end
  end
end
