# frozen_string_literal: true

module PGN
  # Spreads jobs over threads that each have their own engines, and delivers the results in order.
  class EnginePool
    # The jobs that may wait for each thread. It bounds memory, yet lets short games pass a long one.
    BACKLOG = 8

    # Starts the first engines at once, so that a wrong call fails before any work is done.
    # @param deliver [#call] takes each job's result, on the calling thread
    def self.open(size, players, deliver)
      pool = new(size, players, deliver)
      players.each(&:engine)
      yield(pool).tap { pool.finish }
    ensure
      pool&.kill
    end

    def initialize(size, players, deliver)
      @size = size
      @deliver = deliver
      @players_by_thread = [players]
      @threads = []
      @jobs = Queue.new
      @results = []
    end

    # @yieldparam players [EnginePlayer] one thread's own copies
    def add(&job)
      add_thread if @threads.size < @size
      @results << Queue.new
      @jobs << [job, @results.last]
      deliver_next while @results.size > @size * BACKLOG || @results.first&.empty? == false
    end

    def finish
      @jobs.close
      deliver_next until @results.empty?
      @threads.each(&:join)
      @players_by_thread.flatten.each(&:close)
    end

    def kill
      @threads.each(&:kill).each(&:join)
    ensure
      @players_by_thread.flatten.each(&:kill)
    end

    private

    def add_thread
      @players_by_thread << @players_by_thread.first.map(&:dup) unless @threads.empty?
      @threads << Thread.new(@players_by_thread.last) do |players|
        while (job, result = @jobs.pop)
          attempt(job, players, result)
        end
      end
    end

    # Any failure must reach the thread that waits for the result.
    def attempt(job, players, result)
      outcome = [job.call(*players), nil]
    rescue Exception => e
      outcome = [nil, e]
    ensure
      result << (outcome || [nil, EngineError.new("an engine's thread was killed")])
    end

    def deliver_next
      value, error = @results.shift.pop
      error ? raise(error) : @deliver.call(value)
    end
  end
end
