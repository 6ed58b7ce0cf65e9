# frozen_string_literal: true

module PGN
  module CLI
    module Engines
      # An engine as the command line describes it. It starts on first use, and again after a crash.
      class Player
        BUILT_IN = %w[builtin built-in].freeze

        # `command` is the text given, or `nil` for the built-in engine.
        attr_accessor :command, :protocol, :timeout
        attr_writer :name
        attr_reader :options

        def initialize
          @command = @name = @engine = nil
          @protocol = :uci
          @timeout = 10
          @options = {}
        end

        # A copy runs an engine of its own.
        def initialize_copy(_original)
          super
          @engine = nil
        end

        def name = @name ||= engine.name

        def engine
          @engine = nil if @engine&.closed?
          @engine ||= Engine.open(words, protocol:, options:, timeout:)
        rescue Engine::NotFoundError => e
          raise UsageError, e.message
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

        private

        def words
          return if command.nil? || BUILT_IN.include?(command)
          return command if File.file?(command)

          require 'shellwords'
          Shellwords.split(command)
        end
      end
    end
  end
end
