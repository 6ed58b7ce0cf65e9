# frozen_string_literal: true

module PGN
  class Engine
    # The part of {XBoard} that uses analysis mode, the only one where engines exclude moves, leave their books and
    # are sure to stop when told. It has no limits and gives no move: we watch the lines, and end it ourselves.
    # @api private
    module XBoardAnalysis
      # An engine falls silent at a greatest depth of its own, so we stop well short of the usual ones.
      DEEPEST = 24
      # Many fall silent once they have found a mate. This long a silence after one ends the search.
      MATE_SILENCE = 0.5
      # So does any silence that is longer than the timeout, and this many times longer than the search before it.
      SILENCE_RATIO = 20

      private

      # The protocol presumes analysis mode, but many an engine that does not mention it has none.
      def analyses? = @features.fetch('analyze') { @features['exclude'] } == '1' && !@dialect.refuses?('analyze')

      def ranks?(request)
        offers?('exclude') && analyses? &&
          (request.multipv.to_i > 1 || request.root_moves || request.limits.nodes || @board.false_castling?(request))
      end

      # Whether we must end the search ourselves, and `?` may not do it.
      def needs_analysis_mode?(request)
        limits = request.limits
        return false if !analyses? || @dialect.fragile_analysis?
        return true if limits.none? && request.analysis?

        (@dialect.whole_seconds? && (limits.time.to_f % 1).positive?) || (@dialect.deaf? && ours_to_end?(limits))
      end

      def ours_to_end?(limits)
        limits.none? || limits.nodes || (limits.mate && !limits.clock) || (limits.depth && @dialect.refuses?('sd'))
      end

      # An engine plays a book move or its only move without a word, which is no analysis.
      def go_for_score(request)
        reply = go(request)
        unscored = request.analysis? && reply.move && request.lines.none?(&:score) && !request.stopped?
        (rank_moves(request) if unscored && alive? && analyses?) || reply
      end

      # Finds each line among the moves that the better lines left.
      # @return [Reply, nil] `nil` if the engine does not analyse this position
      def rank_moves(request)
        left = request.root_moves || request.position.legal_moves
        wanted = offers?('exclude') ? [request.multipv || 1, left.size].min : 1
        seconds = request.limits.budget(request.position.player)&.fdiv(wanted)
        (1..wanted).each do |rank|
          break unless analyse(request, left, rank, seconds)

          left = without(left, request.best_so_far(rank).to_s)
          break if request.stopped? || left.empty?
        end
        request.best_so_far&.then { |move| Reply.new(move:) }
      end

      # Small engines know a move by its squares alone, so a promotion goes with its three siblings.
      def without(moves, found) = moves.reject { |move| move.start_with?(found[0, 4]) }

      # @return [Boolean] whether it gave a line
      def analyse(request, moves, rank, seconds)
        @board.forget
        prepare(request)
        @analysing = true
        watch = LimitWatch.new(request, depth: deepest(request), seconds:, patience: @timeout, timeout: @timeout)
        found = thinking do
          write('analyze', *(['exclude all', *moves.map { |move| "include #{move}" }] if offers?('exclude')))
          watch_lines(request, watch, moves, rank).tap { keep_stopping }
        end
        @board.forget
        restart unless leave_analysis(@timeout)
        found
      end

      def deepest(request)
        return if request.limits.none? && request.multipv.to_i <= 1

        [XBoardText.depth(request.limits), DEEPEST].compact.min
      end

      def watch_lines(request, watch, moves, rank)
        began = now
        fields = first_line(request, moves) or return false
        until fields.nil?
          watch.report(fields.merge(multipv: rank))
          fields = line_after(fields, now - began, watch) { |line| next_line(request, moves, line) }
        end
        true
      end

      # @return [Hash, nil] what the block makes of the next line, or `nil` when the search is over
      def line_after(latest, searched, watch)
        heard = now
        until watch.enough? || finished?(latest, now - heard, searched)
          fields = yield(read(watch.seconds_left).to_s)
          return fields if fields
        end
      end

      def first_line(request, moves)
        deadline = due
        until (fields = next_line(request, moves, line = read.to_s))
          return if now > deadline || XBoardText.book_line?(line) || @dialect.refuses?('analyze')
        end
        fields
      end

      # A line for another move is from before the exclusions.
      def next_line(request, moves, line)
        request.check_wanted
        note_thinking(line, request) { |fields| fields if moves.include?(request.legal(fields[:pv].first.to_s)) }
      end

      def finished?(line, silence, searched)
        return line[:depth] >= 2 * line[:mate].abs || silence > MATE_SILENCE if line[:mate] && !line[:bound]

        silence > [@timeout, SILENCE_RATIO * searched].max
      end

      # Only `ping` tells its late lines from the next search's. It is repeated, as input can lie unseen in a buffer.
      # @return [Boolean] whether the engine is idle again
      def leave_analysis(seconds)
        @analysing = false
        return false if !offers?('ping') || @dialect.fragile_analysis?

        deadline = now + seconds
        pause = External::NUDGE_WAIT
        until now > deadline
          write("ping #{@pings += 1}")
          return true if read_until(now + (pause *= 2)) { |line| line.split == ['pong', @pings.to_s] }
        end
        false
      end
    end
    private_constant :XBoardAnalysis
  end
end
