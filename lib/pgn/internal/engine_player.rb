# frozen_string_literal: true

module PGN
  # An engine that starts on first use, and again after a crash.
  class EnginePlayer
    SETTINGS = %i[command name protocol options timeout chdir env logger].freeze

    attr_writer :name

    # @param engine [Object] a command as {Engine.open} takes it, or a `Hash` of {SETTINGS}
    def self.from(engine)
      return new(command: engine) unless engine.is_a?(Hash)

      (engine.keys - SETTINGS).each { Arguments.refuse(_1, "a setting of an engine: one of #{SETTINGS.join(', ')}") }
      new(**engine)
    end

    def initialize(command: nil, name: nil, **settings)
      @command = command
      @name = name && Text.squeeze(name)
      @settings = settings
      @engine = nil
    end

    # A copy runs an engine of its own.
    def initialize_copy(_original)
      super
      @engine = nil
    end

    def name = @name ||= engine.name

    def engine
      @engine = nil if @engine&.closed?
      @engine ||= Engine.open(@command, **@settings)
    end

    # An engine that died while it was idle is found out only now, and has spoilt nothing yet.
    # @return [Engine]
    def new_game
      engine.new_game
    rescue EngineError
      engine.new_game
    end

    # The work is done by now, so an engine that will not quit is no failure.
    def close
      @engine&.close
    rescue EngineError
      nil
    end

    def kill = @engine&.kill
  end
end
