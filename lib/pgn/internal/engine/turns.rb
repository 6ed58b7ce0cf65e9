# frozen_string_literal: true

module PGN
  class Engine
    # Lets one question at a time reach a {Driver}, and ends them all when the engine closes.
    #
    # No user's code runs during a turn, or an `Enumerator` that is never resumed would keep the turn for ever. So a
    # search that somebody watches runs on a thread of its own.
    # @api private
    class Turns
      # A {Search} with its {Request}, and the thread whose block watches it; `nil` if {Engine#start} made it.
      Background = Struct.new(:search, :request, :watcher)

      def initialize(driver)
        @driver = driver
        @turn = Mutex.new
        @listing = Mutex.new
        @background = []
        @running = nil
        @closed = false
      end

      def closed? = @closed || !@driver.alive?

      # Runs the block on this thread, after the searches that were started before it.
      def take(request = nil, &)
        refuse_reentry
        make_way(@background, Thread.current)
        in_turn(request, &)
      end

      # Runs the block on another thread.
      # @return [Search]
      def start(request, watcher = nil, &work)
        refuse_reentry
        refuse_closed if closed?
        asker = Thread.current
        @listing.synchronize do
          earlier = @background.reject { |other| other.search.done? }
          search = Search.new(request) do
            make_way(earlier, asker)
            in_turn(request, started: watcher.nil?) { work.call }
          end
          @background = [*earlier, Background.new(search, request, watcher)]
          search
        end
      end

      # Runs the block on another thread, and the listener on this one.
      # @return [Analysis]
      def watch(request, listener, &)
        search = start(request, Thread.current, &)
        listening { search.each { |info| request.stop if !request.stopped? && listener.call(info) == :stop } }
        search.wait
      ensure
        request.abandon
      end

      def unless_searching(&)
        refuse_closed if closed?
        take(&) unless @running || @background.any? { |other| !other.search.done? }
      end

      # It waits for no lock, so that a signal handler may call it.
      def stop
        started.each { |other| other.request.stop }
        @running&.stop
        if_idle { @driver.stop_pondering }
      end

      # Runs the block only if the engine is open and no other question has the turn.
      def if_idle
        return unless @turn.try_lock

        begin
          yield unless closed?
        ensure
          @turn.unlock
        end
      end

      def close = shut_down { @driver.quit }

      def kill
        refuse_reentry
        @driver.halt
        shut_down { nil }
      end

      private

      def started = @background.reject(&:watcher)

      # Only a stop ends a search with no limit, and whoever would have stopped it now wants something else.
      def make_way(earlier, asker)
        earlier.select { |other| other.watcher.nil? || other.watcher == asker }.each do |other|
          other.request.stop if other.request.limits.none?
          other.search.join
        end
      end

      # A search that was started before the engine closed still gets its answer.
      def in_turn(request, started: false)
        @turn.synchronize do
          refuse_closed if started ? !@driver.alive? : closed?
          @running = request
          request&.stop if @closed # Another thread is waiting to close the engine.
          yield
        ensure
          @running = nil
        end
      end

      # These variables belong to the fiber, so a paused `Enumerator` does not count as inside its block.
      def listening
        outer = Thread.current[:pgn_engine_listeners]
        Thread.current[:pgn_engine_listeners] = [*outer, self]
        yield
      ensure
        Thread.current[:pgn_engine_listeners] = outer
      end

      def refuse_reentry
        return unless @turn.owned? || Thread.current[:pgn_engine_listeners]&.include?(self)

        raise EngineError, "#{@driver.name} is searching: its block can only stop it"
      end

      def refuse_closed = raise(EngineError, "#{@driver.name} is closed")

      def shut_down
        refuse_reentry
        @closed = true
        stop
        started.each { |other| other.search.join }
        @turn.synchronize do
          yield if @driver.alive?
        ensure
          @driver.kill
        end
        nil
      end
    end
    private_constant :Turns
  end
end
