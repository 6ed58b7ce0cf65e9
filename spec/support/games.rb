# frozen_string_literal: true

require 'open3'

# Small texts to read, seeded games, and the shape that a game is compared by.
module Games
  SAMPLES = File.expand_path('../../data/samples/classics.pgn', __dir__)

  def parse_one(text, **options)
    games = PGN.parse(text, **options)
    expect(games.size).to eq(1)
    games.first
  end

  def notations(text, **options) = parse_one(text, **options).moves.map(&:notation)

  # The good games and the errors.
  def read_all(text, **options)
    errors = []
    [PGN.read(StringIO.new(text), on_error: errors.method(:push), **options), errors]
  end

  def warnings(text, **options) = [].tap { PGN.parse(text, on_warning: _1.method(:push), **options) }.map(&:reason)

  def roster_game(event, movetext = '1. e4 e5 1-0')
    tags = { Event: event, Site: '?', Date: '2000.01.02', Round: '1', White: 'White', Black: 'Black', Result: '1-0' }
    "#{tags.map { |name, value| %([#{name} "#{value}"]\n) }.join}\n#{movetext}\n\n"
  end

  # What the peer writes, and its complaints.
  def pgn_extract(*arguments, stdin: '')
    Open3.capture3({ 'PATH' => "#{ENV.fetch('PATH')}:/usr/games" }, 'pgn-extract', '--quiet', *arguments,
                   stdin_data: stdin)
         .first(2)
  end

  def events(games) = games.map { |game| game.tags['Event'] }

  def game_shape(game) = [game.tags.to_a, game.comment, line_shape(game.moves), game.result]

  def line_shape(line)
    line.map do |move|
      [move.notation, move.annotation, move.comment, move.starting_comment, move.variations.map { line_shape(_1) }]
    end
  end

  # A legal game with annotations, comments and nested variations.
  def generated_game(random, plies: random.rand(60))
    moves = generated_line(random, PGN::Position.start, plies)
    result = moves.last&.notation&.end_with?('#') ? %w[0-1 1-0][moves.size % 2] : %w[1-0 0-1 1/2-1/2 *].sample(random:)
    tags = PGN.parse(roster_game("Round #{random.rand(1000)}")).first.tags.merge('Result' => result)
    PGN::Game.new(moves, tags, result)
  end

  def generated_line(random, position, plies)
    Array.new(plies).filter_map do
      san = position.legal_moves_san.sample(random:) or next
      move = PGN::MoveText.new(san, [nil, nil, nil, ['$14'], %w[!? $2]].sample(random:))
      move.comment = ['a plan', '[%clk 0:01:02]', 'très (bien); 1-0'].sample(random:) if random.rand(6).zero?
      move.variations << generated_variation(random, position, plies) while plies > 1 && random.rand(12).zero?
      position = position.move(san)
      move
    end
  end

  def generated_variation(random, position, plies)
    generated_line(random, position, 1 + random.rand(plies / 4.0).floor).tap do |line|
      line.first.starting_comment = 'or else' if random.rand(4).zero?
    end
  end
end

RSpec.configure { |config| config.include Games }
