# frozen_string_literal: true

require 'pgn'

# The part of a chess bot that thinks. A server's client, or the arbiter in play.rb, calls it as the game goes on.
class Bot
  # The seconds that a move may lose on its way to the server.
  LAG = 0.05

  def initialize(engine, ponder: true)
    @engine = engine
    @ponder = ponder
  end

  def name = @engine.name

  def game_started(opponent)
    @engine.new_game
    @engine.send_opponent_information(name: opponent)
  end

  # With pondering, this returns at once and the engine thinks on about the reply that it expects.
  # @param clock [Hash] `white:`, `black:` and `increment:`, in seconds
  # @return [PGN::Engine::Analysis] which has the `best_move`, and may be `resigned?` or `draw_offered?`
  def take_turn(game, clock, draw_offered: false)
    side = game.current_position.player
    @engine.think(game, clock: clock.merge(side => [clock[side] - LAG, 0].max), ponder: @ponder, draw_offered:)
  end

  # This also ends the pondering.
  def game_ended(game) = @engine.send_game_result(game)
end
