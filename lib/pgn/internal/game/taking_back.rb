# frozen_string_literal: true

module PGN
  class Game
    # What `pop` remembers, and what `push` makes of a {MoveText}.
    module TakingBack
      private

      def take_back(move) = (@taken_back ||= []).push(move, circumstances(move))

      # A move that was taken back returns as the same object, so that its spelling and its nodes return too.
      def recorded(move, san)
        taken, earlier = @taken_back&.pop(2)
        if taken.equal?(move) && earlier == circumstances(move)
          hand_out_moves
          return move
        end

        @taken_back = nil
        move.is_a?(MoveText) ? Tree::Copy.played(move, san, replay_to_end.native) : MoveText.new(san)
      end

      # Its spelling, and the position that its variations start from.
      def circumstances(move)
        return -move.to_s unless move.is_a?(MoveText) && move.variations?

        [-move.to_s, replay_to_end.native.fen]
      rescue IllegalMoveError, InvalidPositionError
        nil
      end
    end
    private_constant :TakingBack
  end
end
