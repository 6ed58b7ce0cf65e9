# frozen_string_literal: true

module PGN
  module CLI
    # The options that choose engines and limit their searches.
    module EngineOptions
      private

      # Each `--engine` owns the options after it; the first also owns those before it.
      def engine_options(parser, help = 'An engine to run (default: the built-in one)')
        @engines = [{ options: {} }]
        @timeout = 10
        parser.on('-e', '--engine CMD', help) do |command|
          @engines << { options: {} } if @engines.last[:command]
          @engines.last[:command] = command
        end
        parser.on('--protocol NAME', %i[uci xboard], 'Its protocol: uci (default) or xboard') do |protocol|
          @engines.last[:protocol] = protocol
        end
        parser.on('--option NAME=VALUE', 'One of its options; may be repeated') do |setting|
          @engines.last[:options].store(*Text.utf8(setting).partition('=').values_at(0, 2).map(&:strip))
        end
        parser.on('--timeout SECONDS', 'How long an answer may be overdue (default: 10)') do |text|
          @timeout = seconds(text, '--timeout')
        end
      end

      def limit_options(parser, default)
        @default_limits = default
        @limits = {}
        { depth: 'Search N plies deep', nodes: 'Search N nodes', time: 'Search for this long' }.each do |limit, help|
          help += " (default: #{default[limit]})" if default[limit]
          parser.on("--#{limit} #{limit == :time ? 'SECONDS' : 'N'}", help) do |text|
            @limits[limit] = limit == :time ? seconds(text, '--time') : whole_number(text, "--#{limit}", 1..)
          end
        end
      end

      # Checked before any engine starts, so that a wrong limit is not blamed on the input.
      def limits = (@limits.empty? ? @default_limits : @limits).tap { |limits| Engine.check_limits(limits) }

      # @return [Array<Hash>] each engine, as {PGN.match} takes it
      def engines = @engines.map { |engine| engine.merge(command: words(engine[:command]), timeout: @timeout) }

      def player
        raise UsageError, "'pgn2 #{name}' takes one --engine" if @engines.size > 1

        @player ||= EnginePlayer.from(engines.first)
      end

      def words(command)
        return if Engine.builtin?(command)
        return command if File.file?(command)

        require 'shellwords'
        Shellwords.split(command)
      end

      def seconds(text, meaning, zero: false)
        number = Float(text, exception: false)
        return number if number&.positive? || (zero && number&.zero?)

        raise UsageError, "#{meaning} must be a number of seconds #{zero ? 'from' : 'above'} 0, not '#{text}'"
      end

      def workers_option(parser, work)
        parser.on('--threads N', "#{work} at once (default: one for each core)") do |count|
          @threads = whole_number(count, '--threads', 1..1024)
        end
      end

      def workers
        require 'etc'
        threads || Etc.nprocessors
      end

      def origin(arguments) = super.merge(also_read: @engines.filter_map { _1[:command] }) { |_, old, new| old + new }

      # A summary stays out of the PGN's way.
      def summary_stream = output_path ? stdout : stderr
    end
    private_constant :EngineOptions
  end
end
