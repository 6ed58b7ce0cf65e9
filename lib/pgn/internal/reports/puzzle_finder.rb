# frozen_string_literal: true

module PGN
  module Reports
    # Finds the positions of a game where one side has just blundered, and exactly one move wins.
    class PuzzleFinder
      # In centipawns. The gap between the two is what keeps a puzzle sound under a longer search.
      WINS = 300
      DOES_NOT_WIN = 100
      # The first look at a game is shallow, so it passes on what may prove to be less or more.
      PROMISING = 150
      # What the limits gain for the few positions that may be puzzles.
      EXTRA_DEPTH = 3
      EXTRA_EFFORT = 4

      # The work of {PGN.puzzles}.
      def self.call(sources, **options)
        work = EngineWork.new(sources, **options)
        finder = new(Sides.new(work.query), **work.search)
        work.each(finder.method(:find)) { |_, puzzles| puzzles.each { yield _1 } }
      end

      # @param sides [Sides] who may be the solver
      def initialize(sides, **search)
        @sides = sides
        @source = Evaluations::Source.new(**search)
        @limits = @source.limits.to_h { |name, limit| [name, raised(name, limit)] }
      end

      # @param engine [#call] gives one
      # @yieldparam share [Float] how much of the game has been searched
      # @return [Array<Puzzle>]
      def find(game, engine, &)
        evaluations = @source.of(game, engine, &)
        solvers = @sides.of(game)
        (1..evaluations.moves.size).filter_map do |ply|
          next unless solvers.include?(evaluations.positions[ply].player) && chance?(evaluations, ply)

          puzzle(evaluations, ply, engine.call.new_game)
        end
      end

      private

      def raised(name, limit) = name == :depth ? limit + EXTRA_DEPTH : limit * EXTRA_EFFORT

      def chance?(evaluations, ply)
        evaluations.mark(ply) == Judgement::BLUNDER && Judgement.centipawns(evaluations.around(ply).last) <= -PROMISING
      end

      def puzzle(evaluations, ply, engine)
        position = evaluations.positions[ply]
        return if position.legal_moves.size < 2

        # The solver sees only the position, so the engine is told nothing of the moves before it.
        line = Game.from_position(position)
        first = only_win(engine, line) or return
        Puzzle.new(position:, solution: solution(engine, line, first), score: first.score, game: evaluations.game, ply:,
                   blunder: Labels.move(evaluations.positions[ply - 1], evaluations.moves[ply - 1]))
      end

      # @return [Array<String>] in SAN, up to the last move that the solver had to find
      def solution(engine, line, found)
        length = 0
        while found
          length = line.moves.size + 1 if line.current_position.legal_moves.size > 1
          line.push(found.pv.first)
          reply = line.over? ? nil : found.pv[1] || engine.analyse(line, **@source.limits).best_move
          break unless reply && !line.push(reply).over? && line.repetitions == 1

          found = only_win(engine, line)
        end
        line.moves.first(length).map(&:to_s)
      end

      # @return [Engine::Info, nil] the best line, if it wins and no other does
      def only_win(engine, line)
        best, second = engine.analyse(line, multipv: 2, **@limits).lines
        return unless best&.score && best.pv.any? && Judgement.centipawns(best.score) >= WINS
        return best if line.current_position.legal_moves.one?
        raise EngineError, "#{engine.name} gave no score for a second move, which a puzzle needs" unless second&.score

        best if Judgement.centipawns(second.score) <= DOES_NOT_WIN
      end
    end
  end
end
