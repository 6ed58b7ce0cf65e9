# frozen_string_literal: true

module PGN
  class Match
    # Runs one game between two engines: keeps the clocks, and says when and why it is over.
    class Referee
      ENDINGS = { checkmate: 'Checkmate', stalemate: 'Stalemate', insufficient_material: 'Insufficient material',
                  seventyfive_moves: 'Fifty moves', fifty_moves: 'Fifty moves', fivefold_repetition: 'Repetition',
                  threefold_repetition: 'Repetition' }.freeze
      # The plies in a row for which the engines must agree on a win or a draw, and the first move for a draw.
      RESIGN_PLIES = 6
      DRAW_PLIES = 16
      DRAW_MOVE = 40

      attr_reader :game
      # @return [String] why the game ended
      attr_reader :reason
      # @return [Array(String, String), nil] the engine that broke off the game, and how
      attr_reader :forfeit

      # @param players [Hash{Symbol => EnginePlayer}] by colour
      def initialize(players, rules, start, tags)
        @players = players
        @rules = rules
        @game = Game.from_position(start, tags:)
        @node = game.root
        @clocks = rules.clock && { white: rules.clock.first, black: rules.clock.first }
        @scores = []
        @reason = @forfeit = nil
        @draw_offered = false
      end

      def play(opening)
        opening.each { |move| @node = @node.play(move) }
        @engines = @players.transform_values(&:new_game)
        check_engines
        introduce_players
        (end_by_rule || adjudicate || take_turn) until reason
        tell_each_engine { |engine| engine.send_game_result(game, reason) }
        self
      end

      private

      # The wrong engine is a wrong call, and no forfeit.
      def check_engines
        @engines.each_value { |engine| engine.check_start(game.starting_position) }
      rescue EngineError => e
        raise InvalidArgumentError, e.message
      end

      def introduce_players
        tell_each_engine do |engine, color|
          engine.send_opponent_information(name: @players[color == :white ? :black : :white].name, engine: true)
        end
      end

      # An engine that has died loses on its turn, and is restarted for the next game.
      def tell_each_engine
        @engines.each do |color, engine|
          yield engine, color
        rescue EngineError
          next
        end
      end

      def mover = @node.position.player

      def opponent = @node.position.next_player

      def take_turn
        started = now
        analysis = @engines[mover].think(game, draw_offered: @draw_offered, **@rules.limits, **clock_limit)
        overdrawn?(now - started) ? lose_on_time : follow(analysis)
      rescue Engine::LateError
        lose_on_time
      rescue Engine::NoMoveError
        lose_by_fault('rules infraction', 'gave no move')
      rescue Engine::IllegalReplyError => e
        lose_by_fault('rules infraction', 'made an illegal move', e.message)
      rescue EngineError => e
        lose_by_fault('abandoned', 'crashed', e.message)
      end

      def follow(analysis)
        return finish(nil, 'normal', 'Draw agreed') if @draw_offered && analysis.draw_offered?
        return lose_by_fault('rules infraction', 'gave no move') unless analysis.best_move || analysis.resigned?

        player = mover
        winner = opponent
        record(analysis) if analysis.best_move
        # An offer stands for one reply. An engine may resign with its move, which counts if it ends the game.
        @draw_offered = analysis.draw_offered?
        end_by_rule || finish(winner, 'normal', "#{player.capitalize} resigns") if analysis.resigned?
      end

      def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

      def clock_limit = @clocks ? { clock: { **@clocks, increment: @rules.clock.last } } : {}

      def overdrawn?(seconds) = @clocks && (@clocks[mover] -= seconds) < -@rules.margin

      def record(analysis)
        left = @clocks && (@clocks[mover] = [@clocks[mover], 0].max + @rules.clock.last)
        @node = @node.play(analysis.best_move)
        @scores << analysis.score&.white
        @node.eval = analysis.score_after_move if analysis.score && !decided?
        @node.clock = left.round(3) if left
      end

      def decided? = @node.position.checkmate? || @node.position.variant_end?

      def lose_on_time
        lose_by_fault('time forfeit', 'ran out of time',
                      winner: (opponent unless @node.position.insufficient_material?(opponent)))
      end

      def lose_by_fault(termination, fault, detail = nil, winner: opponent)
        @forfeit = [@players[mover].name, fault]
        finish(winner, termination, ["#{mover.capitalize} #{fault}", *detail].join(': '))
      end

      def end_by_rule
        return finish(game.winner, 'normal', Render::Ending.of_variant(@node.position)) if @node.position.variant_end?

        ending = [game.status, *game.claimable_draws].find { |state| ENDINGS.key?(state) } or return
        finish(game.winner, 'normal', ENDINGS[ending])
      end

      def adjudicate
        if (winner = agreed_winner)
          finish(winner, 'adjudication', "Both engines see #{winner.capitalize} winning")
        elsif agreed_draw?
          finish(nil, 'adjudication', 'Both engines see a draw')
        elsif @rules.max_moves && @node.ply >= 2 * @rules.max_moves
          finish(nil, 'adjudication', 'Move limit')
        end
      end

      def agreed_winner
        return unless @rules.resign

        %i[white black].find { |color| agreed?(RESIGN_PLIES) { |score| score.pov(color).to_cp >= @rules.resign } }
      end

      def agreed_draw?
        return false unless @rules.draw && @node.position.fullmove >= DRAW_MOVE

        agreed?(DRAW_PLIES) { |score| score.to_cp.abs <= @rules.draw }
      end

      def agreed?(plies) = @scores.size >= plies && @scores.last(plies).all? { |score| score && yield(score) }

      def finish(winner, termination, reason)
        game.finish({ white: '1-0', black: '0-1' }.fetch(winner, '1/2-1/2'), termination:)
        @reason = Text.squeeze(reason)
        @node.root? ? game.comment = @reason : @node.comment = [*@node.comment, @reason].join(' ')
        @reason
      end
    end
  end
end
