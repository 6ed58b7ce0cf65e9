# frozen_string_literal: true

require 'stringio'
require 'tmpdir'

module Release
  # Finds out by calling which keywords a method takes, since `**options` does not say.
  module Keywords
    GAME = "[White \"Morphy\"]\n\n1. e4 e5 *\n"
    START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1'

    # A good value for each keyword to try. Add to these when a method gains one.
    READING = { encoding: 'UTF-8', strict: false, validate: true, on_error: :skip, where: { 'White' => 'Morphy' },
                max_game_bytes: 1000, max_depth: 5, threads: 1, shard: '1/1', language: :en, on_warning: :skip }.freeze
    CRITERIA = { player: 'a', white: 'a', black: 'a', min_elo: 1, max_elo: 3000, result: '1-0', since: 1997,
                 until: 1997, eco: 'B20', tag: { 'White' => 'Morphy' }, min_plies: 1, max_plies: 9, fen: START,
                 material: 'KRvK', ends: :checkmate, unique: true, unique_by: ['moves'], limit: 1,
                 event: 'a', speed: :blitz, opening: 'sicilian', moves: 'e4', games: 1..2, sample: 1,
                 variant: :standard }.freeze
    CHOOSING = { **READING, **CRITERIA }.freeze
    WRITING = { format: :export, comments: false, variations: false, annotations: false,
                keep_line_breaks: true }.freeze
    LAYOUT = { to: :jsonl, per: :move, tags: ['White'], header: false }.freeze
    EDITS = { comments: false, variations: false, annotations: false, clocks: false, evals: false, plies: 1, width: 0,
              set_tag: { 'Site' => 'a' }, drop_tag: ['ECO'], keep_tags: ['ECO'], add: [:eco], names: {},
              fix_results: true, notation: :lan, write_language: :de, repair: true, keep_line_breaks: true }.freeze
    ANNOTATING = { replace: true, keep_evals: true }.freeze
    TREE = { depth: 2, min_games: 1, to: :pgn }.freeze
    BOOK = { max_ply: 4, min_games: 1 }.freeze
    EPD = { chess960: false, on_error: :skip }.freeze
    LIMITS = { depth: 1, time: 5, nodes: 100, mate: 1, clock: 60, multipv: 2, moves: ['e4'] }.freeze
    REVIEWING = { **LIMITS.except(:multipv, :moves), **ANNOTATING, engine: 'builtin' }.freeze
    DRAWING = { size: 200, flipped: true, last_move: 'e2e4', arrows: ['e2e4'], highlights: ['e4'], coordinates: false,
                title: 'a', description: 'b' }.freeze

    # For each method: the keywords to try, and a call that passes them on.
    CALLS = {
      'PGN.parse' => [CHOOSING, ->(given) { PGN.parse(GAME, **given) }],
      'PGN.read' => [CHOOSING, ->(given) { PGN.read(input, **given) }],
      'PGN.foreach' => [CHOOSING, ->(given) { PGN.foreach(input, **given).to_a }],
      'PGN.count' => [CHOOSING, ->(given) { PGN.count(input, **given) }],
      'PGN.stats' => [{ **CHOOSING, top: 1 }, ->(given) { PGN.stats(input, **given) }],
      'PGN.explore' => [{ **CHOOSING, **TREE }, ->(given) { PGN.explore(input, **given) }],
      'PGN.review' => [{ **CHOOSING, **REVIEWING }, ->(given) { PGN.review(input, depth: 1, **given) }],
      'PGN.puzzles' => [{ **CHOOSING, **REVIEWING }, ->(given) { PGN.puzzles(input, depth: 1, **given) }],
      'PGN.deviations' => [CHOOSING, ->(given) { PGN.deviations(input, repertoire: game, white: 'morphy', **given) }],
      'PGN.standings' => [{ **CHOOSING, crosstable: true, editions: false, to: :csv },
                          ->(given) { PGN.standings(input, **given) }],
      'PGN.match' => [{ variant: :standard }, ->(given) { PGN.match(nil, games: 1, depth: 1, max_moves: 1, **given) }],
      'PGN.filter' => [CHOOSING, ->(given) { PGN.filter(input, StringIO.new, **given) }],
      'PGN.check' => [CHOOSING, ->(given) { PGN.check(input, **given) }],
      'PGN.format' => [{ **CHOOSING, **EDITS }, ->(given) { PGN.format(input, StringIO.new, **given) }],
      'PGN.dedupe' => [CHOOSING, ->(given) { PGN.dedupe(input, StringIO.new, **given) }],
      'PGN.sort' => [{ **CHOOSING, by: 'Date' }, ->(given) { PGN.sort(input, StringIO.new, **given) }],
      'PGN.export' => [{ **CHOOSING, **LAYOUT }, ->(given) { PGN.export(input, StringIO.new, **given) }],
      'PGN::Database.create' => [CHOOSING, ->(given) { database(**given, &:size) }],
      'PGN::Database#import' => [CHOOSING, ->(given) { database { _1.import(input, **given) } }],
      'PGN::Database#each' => [CHOOSING, ->(given) { database { _1.each(**given).to_a } }],
      'PGN::Database#count' => [CHOOSING, ->(given) { database { _1.count(**given) } }],
      'PGN::Database#games' => [CHOOSING, ->(given) { database { _1.games(**given) } }],
      'PGN::Database#explore' => [CHOOSING, ->(given) { database { _1.explore(**given) } }],
      'PGN::Database#stats' => [{ **CHOOSING, top: 1 }, ->(given) { database { _1.stats(**given) } }],
      'PGN.write' => [WRITING, ->(given) { PGN.write(StringIO.new, game, **given) }],
      'PGN::Game#to_pgn' => [WRITING, ->(given) { game.to_pgn(**given) }],
      'PGN::Serializer.new' => [WRITING, ->(given) { PGN::Serializer.new(game, **given).to_s }],
      'PGN::Query.new' => [CRITERIA, ->(given) { PGN::Query.new(**given) }],
      'PGN::Query#merge' => [CRITERIA, ->(given) { PGN::Query.new.merge(**given) }],
      'PGN::Polyglot.build' => [{ **CHOOSING, **BOOK }, lambda { |given|
                                                          PGN::Polyglot.build(input, StringIO.new, **given)
                                                        }],
      'PGN::EPD.read' => [EPD, ->(given) { PGN::EPD.read(StringIO.new(START), **given) }],
      'PGN::EPD.foreach' => [EPD, ->(given) { PGN::EPD.foreach(StringIO.new(START), **given).to_a }],
      'PGN::Engine#analyse' => [LIMITS, ->(given) { search(:analyse, START, given) }],
      'PGN::Engine#analyze' => [LIMITS, ->(given) { search(:analyze, START, given) }],
      'PGN::Engine#play' => [LIMITS, ->(given) { search(:play, START, given) }],
      'PGN::Engine#annotate' => [{ **LIMITS.except(:multipv, :moves), **ANNOTATING },
                                 ->(given) { search(:annotate, game, given) }],
      'PGN::Game#review' => [REVIEWING, ->(given) { game.review(depth: 1, **given) }],
      'PGN::Node#to_svg' => [DRAWING, ->(given) { game.root.to_svg(**given) }],
      'PGN::Position#to_svg' => [DRAWING, ->(given) { PGN::Position.start.to_svg(**given) }],
      'PGN::Node#to_png' => [DRAWING, ->(given) { game.root.to_png(**given) }],
      'PGN::Position#to_png' => [DRAWING, ->(given) { PGN::Position.start.to_png(**given) }],
      'PGN::Arrow.new' => [{ from: 'a1', to: 'a2', color: :red },
                           ->(given) { PGN::Arrow.new(from: 'e2', to: 'e4', **given) }],
      'PGN::Highlight.new' => [{ square: 'a1', color: :red }, ->(given) { PGN::Highlight.new(square: 'e4', **given) }]
    }.freeze

    class << self
      # A method that takes a made-up keyword may be ignoring the real ones too, so none of them counts.
      # @return [Array<Symbol>]
      def accepted(name)
        values, call = CALLS[name]
        return [] if call.nil? || succeeds?(call, { no_such_keyword: true })

        values.keys.select { |keyword| succeeds?(call, values.slice(keyword)) }
      end

      private

      def succeeds?(call, given)
        call.call(given)
        true
      rescue StandardError
        false
      end

      def input = StringIO.new(GAME)

      def database(**options, &)
        Dir.mktmpdir { |folder| PGN::Database.create("#{folder}/games.pgndb", input, **options, &) }
      end

      def game = PGN.parse(GAME).first

      def search(method, subject, given) = PGN::Engine.open { _1.public_send(method, subject, depth: 1, **given) }
    end
  end
end
