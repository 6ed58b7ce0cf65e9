# frozen_string_literal: true

module PGN
  class Engine
    # An engine's view of every position of a game's main line.
    # @api private
    module MainLine
      # @param moves [Array<String>] in UCI
      # @yieldparam share [Float] how much of the game has been searched
      # @return [Array<Analysis>] of the start, and of the position after each move
      def self.analyse(engine, start, moves, limits)
        engine.new_game
        subject = Subject.new(start)
        analyses = [nil, *moves].each_with_index.map do |move, ply|
          yield ply.fdiv(moves.size + 1) if block_given?
          subject.push(move) if move
          engine.analyse(subject, multipv: 1, **limits)
        end
        searched = subject.position.legal_moves.empty? ? analyses[...-1] : analyses
        return analyses if moves.empty? || searched.any?(&:score)

        raise EngineError, "#{engine.name} gave no score for any position"
      end
    end
  end
end
