# frozen_string_literal: true

module PGN
  class Engine
    # A search that runs while its caller does other things. {Engine#start} makes one, and any thread may use it.
    #
    #     search = engine.start(position)
    #     search.each { |info| search.stop if info.depth >= 20 }
    #     search.wait.best_move
    class Search
      include Enumerable

      # The lines kept for {#each}, so that a search that nobody reads cannot fill the memory.
      BACKLOG = 100_000
      private_constant :BACKLOG

      # @api private
      # @yieldreturn [Analysis] on a thread of its own
      def initialize(request, &work)
        @request = request
        @lock = Mutex.new
        @news = ConditionVariable.new
        @infos = []
        @count = 0
        @done = false
        @analysis = @error = nil
        request.listener = method(:add)
        @thread = Thread.new { Thread.handle_interrupt(Object => :immediate) { run(work) } }
      end

      # Yields each line from the first, and waits for more until the search ends. `break` leaves it running.
      #
      # @yieldparam info [Info]
      # @raise [EngineError] if the search failed
      def each(&block)
        return enum_for(:each) unless block

        seen = 0
        while (infos = lines_after(seen) { |count| seen = count })
          infos.each(&block)
        end
        wait
        self
      end

      # Asks for the answer now, and returns at once. It holds even if the engine has not yet begun.
      def stop
        @request.stop
        self
      end

      # Waits for the search to end.
      #
      # @param seconds [Numeric, nil] the longest wait
      # @return [Analysis, nil] `nil` if the seconds pass first
      # @raise [EngineError] if the search failed
      def wait(seconds = nil)
        return unless @thread.join(seconds && Limits.seconds(seconds, 'the wait', zero: true))

        @analysis or raise @error || EngineError.new('the search was cut off: its engine is closed')
      end

      # Whether it has ended. In a forked child it has.
      def done? = @done || !@thread.alive?

      # @return [Array<Info>] the lines as they stand, the best first
      def lines = @analysis&.lines || @request.lines

      # @return [Info, nil] the best line so far
      def info = lines.first

      # @return [Array<String>] the engine's remarks so far, as for {Analysis#strings}
      def strings = @request.strings

      # @api private
      def join = @thread.join

      def inspect = "#<PGN::Engine::Search #{done? ? 'done' : 'running'}>"

      private

      def run(work)
        @analysis = work.call
      rescue StandardError => e
        @error = e
      ensure
        announce { @done = true }
      end

      def add(info)
        announce do
          @infos.shift if @infos.size == BACKLOG
          @infos << info
          @count += 1
        end
      end

      def announce
        @lock.synchronize do
          yield
          @news.broadcast
        end
      end

      # @return [Array<Info>, nil] `nil` when no more will come
      def lines_after(seen)
        @lock.synchronize do
          @news.wait(@lock, 1) until @count > seen || done?
          yield @count
          @infos.last(@count - seen) if @count > seen
        end
      end
    end
  end
end
