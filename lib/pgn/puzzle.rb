# frozen_string_literal: true

module PGN
  # A position where one side has just blundered, and exactly one move wins. {PGN.puzzles} finds them.
  #
  # `solution` holds both sides' moves in SAN, and ends on the solver's. `score` is the solver's, in `position`.
  # `blunder`, such as `23... Rc7`, was played at `ply` of `game`.
  Puzzle = Struct.new(:position, :solution, :score, :game, :ply, :blunder, keyword_init: true)

  # The forms in which a puzzle is written.
  class Puzzle
    include JSONForm

    # They are true of the whole game only.
    DROPPED_TAGS = /\A(?:FEN|SetUp|Result|PlyCount|Termination|CurrentPosition|AnnotatorRecord\d*)\z/i
    private_constant :DROPPED_TAGS

    # @return [Game] the solution from a `FEN` tag, with the source's other tags and its result as `GameResult`
    def to_game
      tags = (game.tags || {}).reject { |name, _| DROPPED_TAGS.match?(name) }
      tags.update('Result' => '*', 'GameResult' => game.result || '*')
      Game.from_position(position, tags:).tap do |puzzle|
        puzzle.comment = "After #{blunder}, #{position.player.name.capitalize} plays and wins."
        solution.each { |move| puzzle.push(move) }
      end
    end

    # @return [EPD] with `bm`, the solution as `pv`, and an `id`
    # @raise [InvalidPositionError] for a variant, which EPD cannot name
    def to_epd
      unless position.variant == :standard
        raise InvalidPositionError, "EPD is for standard chess, not #{Variant.title(position.variant)}"
      end

      EPD.new(position.fen, chess960: position.chess960?).tap do |epd|
        epd['bm'] = solution.first(1)
        epd['pv'] = solution
        epd['id'] = "#{%i[white black].map { Reports::Labels.player(game, _1) }.join(' - ')}, after #{blunder}"
      end
    end

    # @return [Hash{String => Object}] `fen`, `solution`, `score`, `ply`, `blunder`, and the source's `tags`
    def as_json(_options = nil)
      { 'fen' => position.fen, 'solution' => solution.dup, 'score' => score.as_json, 'ply' => ply,
        'blunder' => blunder, 'tags' => game.tags.to_h.dup }
    end
  end
end
