# frozen_string_literal: true

module PGN
  class Engine
    # The lines and remarks that an engine has reported in one search. Any thread may read them.
    # @api private
    class Findings
      # No game can last longer, and no engine counts centipawns in more than 32 bits.
      LONGEST_MATE = 10_000
      GREATEST_CP = 2**31
      # The remarks that are kept.
      REMARKS = 1000

      def initialize(position)
        @position = position
        @settled = {}
        @latest = {}
        @impossible = {}
        @strings = []
        @fresh_strings = 0
      end

      def remark(text)
        @strings.shift if @strings.size == REMARKS
        @strings << text.freeze
        @fresh_strings += 1
      end

      def strings = @strings.dup

      # @return [Info, nil] the line, unless it says nothing that can be used
      def add(multipv:, pv:, cp: nil, mate: nil, **fields)
        return discard(multipv, mate ? "mate #{mate}" : "cp #{cp}") if impossible?(cp, mate, pv)

        score = (Score.new(player: @position.player, **(mate ? { mate: } : { cp: })) if mate || cp)
        record(Info.new(score:, pv:, multipv:, **fields)) if score || pv.any?
      end

      # @return [String, nil] a score that no position can have, and that the engine did not take back
      def impossible_score = @impossible.values.first

      def best_move(rank) = @latest[rank]&.then { |info| legal_line(info.pv.first(1)).first }

      # An exact score beats a later bound, unless only the later line is about the move that was chosen.
      def lines(chosen = nil)
        lines = @latest.merge(@settled).sort.map { |_, info| checked(info) }
        if chosen && lines.any? && lines.first.pv.first != chosen && best_move(1) == chosen && @latest[1].score
          lines[0] = checked(@latest[1])
        end
        lines.uniq { |line| line.pv.first || line.multipv } # A stopped search can leave one move at two ranks.
      end

      # Checking moves takes time, so it waits until a line is wanted.
      def checked(info) = info.dup.tap { |copy| copy.pv = legal_line(info.pv).freeze }.freeze

      def legal_line(moves)
        native = @position.native
        moves.each_with_object([]) do |move, legal|
          uci = spell(native, move)
          break legal if uci.nil? || uci == Subject::NULL_MOVE

          legal << uci
          native = native.after(uci)
        end
      end

      private

      # Mate 0 means that the mover is mated, and so has no move.
      def impossible?(cp, mate, pv)
        return cp.to_i.abs > GREATEST_CP unless mate

        mate.abs > LONGEST_MATE || (mate.zero? && legal_line(pv.first(1)).any?)
      end

      # The earlier lines go too, since the engine no longer stands by them.
      def discard(rank, score)
        @impossible[rank] = score
        [@latest, @settled].each { |lines| lines.delete(rank) }
        nil
      end

      def record(info)
        rank = info.multipv
        info.pv = @latest[rank].pv if info.pv.empty? && @latest[rank]
        info.string = @strings.last(@fresh_strings).join("\n").freeze if @fresh_strings.positive?
        @fresh_strings = 0
        settle(info)
        @latest[rank] = info
      end

      # An engine may send a score, and then its moves on a line of their own.
      def settle(info)
        settled = @settled[info.multipv]
        if info.score
          @impossible.delete(info.multipv)
          @settled[info.multipv] = info unless info.bound
        elsif settled&.pv&.empty?
          settled.pv = info.pv
        end
      end

      # Small engines leave the queen out of a promotion.
      def spell(native, move)
        native.uci(move)
      rescue IllegalMoveError
        spell(native, "#{move}q") if move.match?(/\A[a-h][27][a-h][18]\z/)
      end
    end
    private_constant :Findings
  end
end
