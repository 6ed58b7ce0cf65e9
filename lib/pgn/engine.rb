# frozen_string_literal: true

require_relative 'engine/analysis'
require_relative 'engine/option'
require_relative 'engine/search'
require_relative 'internal/engine/driver'
require_relative 'internal/engine/limits'
require_relative 'internal/engine/log'
require_relative 'internal/engine/opponent'
require_relative 'internal/engine/request'
require_relative 'internal/engine/result'
require_relative 'internal/engine/subject'
require_relative 'internal/engine/turns'
require_relative 'internal/engine/variant_names'

module PGN
  # A chess program that searches: the built-in one, or any that speaks UCI or XBoard.
  #
  # This class checks the questions, {Turns} puts them in order, and a {Driver} gets the answers.
  class Engine
    # A program that cannot be found or started.
    class NotFoundError < EngineError; end

    # An engine that chose a move that the rules forbid.
    class IllegalReplyError < EngineError; end

    # An engine that gave no move in a game that goes on.
    class NoMoveError < IllegalReplyError; end

    # An engine that did not answer in time.
    class LateError < EngineError; end

    # An engine that was asked about a variant that it cannot play. It stays open.
    class VariantError < EngineError; end

    autoload :Annotator, "#{__dir__}/internal/engine/annotator"
    autoload :Builtin, "#{__dir__}/internal/engine/builtin"
    autoload :MainLine, "#{__dir__}/internal/engine/main_line"
    autoload :UCI, "#{__dir__}/internal/engine/uci"
    autoload :XBoard, "#{__dir__}/internal/engine/xboard"
    private_constant :Driver, :Limits, :Subject, :UCI, :XBoard

    # Starts an engine. With a block, yields it, closes it afterwards and returns the block's value.
    #
    # @param command [String, Pathname, Array, nil] one program, or its words; `nil` or `'builtin'` for the
    #   built-in engine
    # @param protocol [:uci, :xboard]
    # @param options [Hash] as for {#configure}
    # @param timeout [Numeric] the seconds that an answer may be overdue
    # @param chdir [String, Pathname, nil] the program's working folder
    # @param env [Hash, nil] variables to add to its environment; `nil` unsets one
    # @param logger [Logger, IO, #call, nil] gets each line that is sent (`<<`) or received (`>>`)
    def self.open(command = nil, protocol: :uci, options: {}, timeout: 10, chdir: nil, env: nil, logger: nil)
      engine = new(command, protocol:, options:, timeout:, chdir:, env:, logger:)
      return engine unless block_given?

      yield(engine).tap { engine.close }
    ensure
      engine&.kill if block_given?
    end

    # @api private
    def self.builtin?(command) = [nil, 'builtin', 'built-in', :builtin].include?(command)

    # @api private
    # @raise [InvalidArgumentError] unless a search could take these limits
    def self.check_limits(limits) = Limits.new(**limits).then { nil }

    def initialize(command = nil, protocol: :uci, options: {}, timeout: 10, chdir: nil, env: nil, logger: nil)
      @driver = driver_for(command, protocol, Log.new(logger), Limits.seconds(timeout, 'timeout'), chdir:, env:)
      @turns = Turns.new(@driver)
      @driver.start
      ready = configure(options)
    ensure
      @driver&.kill unless ready
    end

    # @return [String] what the engine calls itself
    def name = informed.name

    # @return [Hash{String => Option}] what the engine can be told; `[]` ignores case
    def options = Option.index(informed.options)

    # @return [Integer, nil] the process, unless the engine is the built-in one
    def pid = @driver.pid

    # Whether it can play Chess960.
    def chess960? = informed.chess960?

    # @return [Array<Symbol>] `:standard`, and those of Lichess's variants that it can play
    def variants = informed.variants

    # @api private
    # @raise [EngineError] unless it can play a game from this position
    def check_start(position) = informed.check_start(position)

    # Sets options, all or none. Names ignore case, and a button is pressed by any value.
    def configure(values)
      raise WrongTypeError, "options must be a Hash, not #{values.class}" unless values.is_a?(Hash)

      settings = values.map { |name, value| option(name).then { |option| [option, option.cast(value)] } }
      tell { settings.each { |option, value| @driver.set_option(option, value) } }
    end

    # Makes the engine forget what it has searched.
    def new_game = tell { @driver.new_game }

    # Searches, without the engine's book, until the first of the limits (`depth:`, `time:`, `nodes:`, `mate:`,
    # `clock:`) is reached.
    #
    # @param subject [Position, Game, Node, String] a game or node goes with the moves that led to it
    # @param multipv [Integer, nil] how many lines to find
    # @param moves [Array<String>, nil] the only first moves to consider
    # @yieldparam info [Info] each line as it is found; return `:stop` to end the search there
    # @return [Analysis]
    def analyse(subject, multipv: nil, moves: nil, **limits, &listener)
      ask(Request.new(Subject.of(subject), Limits.new(**limits), multipv:, moves:), &listener)
    end
    alias analyze analyse

    # Starts what {#analyse} does, and returns at once. No limit is needed.
    #
    # @yieldparam search [Search] which is stopped when the block ends
    # @return [Search, Object] the running search, or the block's value
    def start(subject, multipv: nil, moves: nil, **limits)
      request = Request.new(Subject.of(subject), Limits.new(**limits), multipv:, moves:)
      search = @turns.start(request) { answer(request) }
      block_given? ? yield(search) : search
    ensure
      search&.stop if block_given?
    end

    # Chooses a move as in a game, where the engine may use its book.
    #
    # @param ponder [Boolean] whether to go on thinking in the opponent's time
    # @param draw_offered [Boolean] whether the opponent has offered a draw
    # @yieldparam info [Info] as for {#analyse}
    # @return [Analysis] the move, with its score, the reply expected, and any draw offer or resignation
    def think(subject, moves: nil, ponder: false, draw_offered: false, **limits, &listener)
      subject = Subject.of(subject)
      request = Request.for_move(subject, Limits.new(**limits), moves:, ponder:, draw_offered:)
      ask(request, &listener).tap { |analysis| request.require_move(analysis, name) unless subject.over? }
    end

    # The move of {#think}.
    # @return [String, nil] in UCI, or `nil` when the game is over or the engine resigns
    def play(subject, moves: nil, ponder: false, draw_offered: false, **limits)
      subject = Subject.of(subject)
      request = Request.for_move(subject, Limits.new(**limits).require_one, moves:, ponder:, draw_offered:)
      return request.require_move(ask(request), name) unless subject.over?

      tell { @driver.stop_pondering }
      nil
    end

    # @option limits [Boolean] :replace first remove the marks, lines and evaluations of an earlier run
    # @option limits [Boolean] :keep_evals leave the evaluations that moves already have
    # @return [Game] a copy with an evaluation on each move, and the mistakes marked
    def annotate(game, **limits) = Annotator.new(self, game, **limits).game

    # Tells the engine whom it plays, until it is told of another opponent.
    #
    # @param title [String, nil] such as `'GM'`
    # @param engine [Boolean] whether the opponent is a computer
    # @param engine_rating [Integer, nil] this engine's own rating
    def send_opponent_information(name:, rating: nil, title: nil, engine: false, engine_rating: nil)
      opponent = Opponent.new(name:, rating:, title:, engine:, engine_rating:)
      tell { @driver.introduce(opponent) }
    end

    # Tells the engine how its game ended.
    #
    # @param game [Game, String] the game, or only its result: `'1-0'`, `'0-1'`, `'1/2-1/2'` or `'*'`
    def send_game_result(game, reason = nil)
      result = Result.new(game, reason)
      tell { @driver.finish_game(result) }
    end

    # Checks that the engine answers. A search or pondering is not disturbed: then the engine need only be running.
    # @raise [EngineError] if it does not
    def ping
      @turns.unless_searching { @driver.ping }
      self
    end

    # Whether the engine is thinking in its opponent's time.
    def pondering? = !closed? && @driver.pondering?

    # Ends the running search, those that {#start} has begun, and pondering. Any thread may call it.
    def stop
      @turns.stop
      self
    end

    # Asks the engine to quit.
    # @raise [EngineError] if it had to be killed instead
    def close = @turns.close

    # Ends the engine at once.
    def kill = @turns.kill

    # Whether it was closed, has died or been killed for not answering, or belongs to the parent of a fork.
    def closed? = @turns.closed?

    def inspect = "#<PGN::Engine #{name}#{' (closed)' if closed?}>"

    private

    def driver_for(command, protocol, log, timeout, **surroundings)
      unless %w[uci xboard].include?(protocol.to_s)
        raise InvalidArgumentError, "protocol must be :uci or :xboard, not #{protocol.inspect}"
      end
      return Builtin.new(log) if Engine.builtin?(command)

      (protocol.to_s == 'uci' ? UCI : XBoard).new(command, log, timeout, **surroundings)
    end

    # An XBoard engine may have listed its features since the last question.
    def informed = @driver.tap { |driver| @turns.if_idle { driver.catch_up } if driver.behind? }

    def option(key)
      options[key] or
        raise InvalidArgumentError, "#{name} has no option '#{key}'; it has #{options.keys.join(', ')[/.+/] || 'none'}"
    end

    def tell(&)
      @turns.take(&)
      self
    end

    def ask(request, &listener)
      return @turns.watch(request, listener) { answer(request) } if listener

      request.limits.require_one
      @turns.take(request) { answer(request) }
    end

    def answer(request)
      if request.position.legal_moves.empty?
        @driver.stop_pondering
        return request.game_over_analysis
      end

      check_start(request.start)
      request.begin_search
      request.conclude(@driver.search(request), name).tap do |analysis|
        @driver.ponder(request.expected_next(analysis)) if request.ponder?
      end
    end
  end
end
