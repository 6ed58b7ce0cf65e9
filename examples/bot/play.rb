# frozen_string_literal: true

# Plays the bot against the built-in engine on the clock, and prints the game.
require 'optparse'
require_relative 'bot'

# Stands in for a server: it keeps the game and the clocks, and asks each bot in turn.
class Arbiter
  OTHER = { white: :black, black: :white }.freeze
  RESULTS = { white: '1-0', black: '0-1', nil => '1/2-1/2' }.freeze

  def initialize(bots, base:, increment:, margin:)
    @bots = bots
    @clock = { white: base, black: base, increment: }
    @margin = margin
    @draw_offered = false
    tags = { 'White' => bots[:white].name, 'Black' => bots[:black].name,
             'TimeControl' => format('%<base>g+%<increment>g', base:, increment:) }
    @game = PGN::Game.new([], tags)
  end

  def play
    @bots.each { |side, bot| bot.game_started(@bots[OTHER[side]].name) }
    take_turn(@game.current_position.player) until @game.over?
    @bots.each_value { |bot| bot.game_ended(@game) }
    @game
  end

  private

  def take_turn(side)
    answer = timed(side) { @bots[side].take_turn(@game, @clock, draw_offered: @draw_offered) }
    return lose_on_time(side) if @clock[side] < -@margin
    return finish(nil) if @draw_offered && answer.draw_offered?
    return finish(OTHER[side]) if answer.resigned? || answer.best_move.nil?

    @draw_offered = answer.draw_offered?
    record(side, answer.best_move)
  end

  def timed(side)
    started = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    yield.tap { @clock[side] -= Process.clock_gettime(Process::CLOCK_MONOTONIC) - started }
  end

  def record(side, move)
    @clock[side] = [@clock[side], 0].max + @clock[:increment]
    @game.push(move)
    @game.root.last.clock = @clock[side]
    finish(@game.winner) if @game.over? || @game.claimable_draws.any?
  end

  def lose_on_time(side)
    finish((OTHER[side] unless @game.current_position.insufficient_material?(OTHER[side])), 'time forfeit')
  end

  def finish(winner, termination = 'normal') = @game.finish(RESULTS[winner], termination:)
end

options = { engine: 'stockfish', protocol: 'uci', base: 10.0, increment: 0.1, margin: 0.0 }
OptionParser.new do |parser|
  parser.on('--engine PROGRAM', "The bot's engine (default: stockfish)")
  parser.on('--protocol NAME', %w[uci xboard], 'Its protocol (default: uci)')
  parser.on('--base SECONDS', Float, 'The time for each side (default: 10)')
  parser.on('--increment SECONDS', Float, 'The time added after each move (default: 0.1)')
  parser.on('--margin SECONDS', Float, 'How far a clock may be overdrawn (default: 0)')
  parser.on('--log', "Print the engine's protocol on standard error")
end.parse!(into: options)

PGN::Engine.open(options[:engine], protocol: options[:protocol], logger: ($stderr if options[:log])) do |engine|
  PGN::Engine.open do |opponent|
    bots = { white: Bot.new(engine), black: Bot.new(opponent, ponder: false) }
    puts Arbiter.new(bots, **options.slice(:base, :increment, :margin)).play.to_pgn(format: :export)
  end
end
