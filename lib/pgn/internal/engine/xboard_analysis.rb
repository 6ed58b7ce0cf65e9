# frozen_string_literal: true

module PGN
  class Engine
    # The part of {XBoard} that uses analysis mode, the only one where engines exclude moves and are sure to stop
    # when told. It has no limits and gives no move: we watch the lines, and end it ourselves.
    # @api private
    module XBoardAnalysis
      # An engine falls silent at a greatest depth of its own, so we stop well short of the usual ones.
      DEEPEST = 24
      # The share of its clock that a move may take.
      CLOCK_SHARE = 1 / 30.0

      private

      # Finds each line among the moves that the better lines left.
      def rank_moves(search, wanted)
        @analysing = true
        left = search.root_moves || search.position.legal_moves
        wanted = [wanted, left.size].min
        seconds = budget(search.limits, search.position.player)&.fdiv(wanted)
        (1..wanted).each do |rank|
          analyse(search, left, rank, seconds)
          # Small engines know a move by its squares alone, so a promotion goes with its three siblings.
          left = left.reject { |move| move.start_with?(search.best_so_far(rank)[0, 4]) }
          break if search.stopped? || left.empty?
        end
        search.best_so_far
      end

      def budget(limits, player) = [limits.time, limits.clock && (limits.clock[player] * CLOCK_SHARE)].compact.min

      def analyse(search, moves, rank, seconds)
        @board.forget
        prepare(search)
        @board.forget
        thinking do
          write('analyze', 'exclude all', *moves.map { |move| "include #{move}" })
          finish = seconds && (now + seconds)
          fields = first_line(search, moves)
          until last_line?(search, fields, rank) || past?(finish)
            fields = next_line(search, moves)
            break if fields && fields[:depth] > deepest(search.limits)
          end
          interrupt
        end
        restart unless offers?('ping') # Nothing else tells its late lines from the next search's.
      end

      def first_line(search, moves)
        deadline = due
        until (fields = next_line(search, moves))
          late('start analysing') if now > deadline
        end
        fields
      end

      # A line for another move is from before the exclusions.
      def next_line(search, moves)
        fields = XBoardText.thinking(check_refusal(read.to_s))
        fields if fields && moves.include?(search.legal(fields[:pv].first.to_s))
      end

      # Many engines stop by themselves once they have proved a mate.
      def last_line?(search, fields, rank)
        search.report(**fields, multipv: rank) if fields
        done?(search, fields) || (fields&.key?(:mate) && fields[:depth] >= 2 * fields[:mate].abs)
      end

      def deepest(limits) = [XBoardText.depth(limits), DEEPEST].compact.min
    end
    private_constant :XBoardAnalysis
  end
end
