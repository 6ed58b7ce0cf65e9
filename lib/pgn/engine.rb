# frozen_string_literal: true

require_relative 'engine/analysis'
require_relative 'internal/engine/driver'
require_relative 'internal/engine/limits'
require_relative 'engine/option'
require_relative 'internal/engine/search'
require_relative 'internal/engine/subject'

module PGN
  # A chess program that searches: the built-in one, or any that speaks UCI or XBoard.
  #
  # This class checks the questions and makes threads take turns. A {Driver} gets the answers.
  class Engine
    # A program that cannot be found or started.
    class NotFoundError < EngineError; end

    # An engine that chose a move that the rules forbid.
    class IllegalReplyError < EngineError; end

    # An engine that did not answer in time.
    class LateError < EngineError; end

    autoload :Annotator, "#{__dir__}/internal/engine/annotator"
    autoload :Builtin, "#{__dir__}/internal/engine/builtin"
    autoload :UCI, "#{__dir__}/internal/engine/uci"
    autoload :XBoard, "#{__dir__}/internal/engine/xboard"
    private_constant :Driver, :Limits, :Search, :Subject, :UCI, :XBoard

    # Starts an engine. With a block, yields it, closes it afterwards and returns the block's value.
    #
    # @param command [String, Pathname, Array, nil] one program, or its words; `nil` or `'builtin'` for the
    #   built-in engine
    # @param protocol [:uci, :xboard]
    # @param options [Hash] as for {#configure}
    # @param timeout [Numeric] the seconds that an answer may be overdue
    def self.open(command = nil, protocol: :uci, options: {}, timeout: 10)
      engine = new(command, protocol:, options:, timeout:)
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

    # @return [Hash{String => Option}] what the engine can be told; `[]` ignores case
    attr_reader :options

    def initialize(command = nil, protocol: :uci, options: {}, timeout: 10)
      @turn = Mutex.new
      @closed = false
      @search = nil
      @driver = driver_for(command, protocol, Limits.seconds(timeout, 'timeout'))
      @driver.start
      @options = Option.index(@driver.options)
      ready = configure(options)
    ensure
      @driver&.kill unless ready
    end

    # @return [String] what the engine calls itself
    def name = @driver.name

    # @return [Integer, nil] the process, unless the engine is the built-in one
    def pid = @driver.pid

    # Whether it can play Chess960.
    def chess960? = @driver.chess960?

    # Sets options, all or none. Names ignore case, and a button is pressed by any value.
    def configure(values)
      raise WrongTypeError, "options must be a Hash, not #{values.class}" unless values.is_a?(Hash)

      settings = values.map { |name, value| option(name).then { |option| [option, option.cast(value)] } }
      in_turn { settings.each { |option, value| @driver.set_option(option, value) } }
      self
    end

    # Makes the engine forget what it has searched.
    def new_game
      in_turn { @driver.new_game }
      self
    end

    # Searches until the first of the limits (`depth:`, `time:`, `nodes:`, `mate:`, `clock:`) is reached.
    #
    # @param subject [Position, Game, Node, String] a game or node goes with the moves that led to it
    # @param multipv [Integer, nil] how many lines to find
    # @param moves [Array<String>, nil] the only first moves to consider
    # @yieldparam info [Info] each line as it is found; return `:stop` to end the search there
    # @return [Analysis]
    def analyse(subject, multipv: nil, moves: nil, **limits, &listener)
      limits = Limits.new(**limits)
      limits.require_one unless listener
      run(Search.new(Subject.of(subject), limits, multipv:, moves:, &listener))
    end
    alias analyze analyse

    # @return [String, nil] the engine's move in UCI, or `nil` when the game is over or the engine resigns
    def play(subject, moves: nil, **limits)
      subject = Subject.of(subject)
      search = Search.new(subject, Limits.new(**limits).require_one, multipv: 1, moves:)
      subject.over? ? in_turn { nil } : run(search).best_move
    end

    # @return [Game] a copy with an evaluation on each move, and the mistakes marked
    def annotate(game, **limits) = Annotator.new(self, game, **limits).game

    # Ends the running search, if there is one, which then returns what it has found. Any thread may call it.
    def stop
      @search&.stop
      self
    end

    # Asks the engine to quit.
    # @raise [EngineError] if it had to be killed instead
    def close = shut_down { @driver.quit }

    # Ends the engine at once.
    def kill
      refuse_reentry
      @driver.halt
      shut_down { nil }
    end

    # Whether it was closed, or has died or been killed for not answering.
    def closed? = @closed || !@driver.alive?

    def inspect = "#<PGN::Engine #{name}#{' (closed)' if closed?}>"

    private

    def driver_for(command, protocol, timeout)
      unless %w[uci xboard].include?(protocol.to_s)
        raise InvalidArgumentError, "protocol must be :uci or :xboard, not #{protocol.inspect}"
      end
      return Builtin.new if Engine.builtin?(command)

      (protocol.to_s == 'uci' ? UCI : XBoard).new(command, timeout)
    end

    def option(key)
      options[key] or
        raise InvalidArgumentError, "#{name} has no option '#{key}'; it has #{options.keys.join(', ')[/.+/] || 'none'}"
    end

    def run(search)
      in_turn do
        next search.game_over_analysis if search.position.legal_moves.empty?
        raise EngineError, "#{name} cannot play Chess960" if search.position.chess960? && !chess960?

        @search = search
        search.stop if @closed # Another thread is waiting to close the engine.
        search.conclude(@driver.search(search), name)
      ensure
        @search = nil
      end
    end

    def in_turn
      refuse_reentry
      @turn.synchronize do
        raise EngineError, "#{name} is closed" if closed?

        yield
      end
    end

    def refuse_reentry
      raise EngineError, "#{name} is searching: its block can only stop it" if @turn.owned?
    end

    def shut_down
      refuse_reentry
      @closed = true
      stop
      @turn.synchronize do
        yield if @driver.alive?
      ensure
        @driver.kill
      end
      nil
    end
  end
end
