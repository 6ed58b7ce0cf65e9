# frozen_string_literal: true

module Bench
  # Our side and a peer's, doing the same work. A row's block runs in one of these.
  class Race
    include Inputs
    include Programs

    Lap = Struct.new(:answer, :seconds)

    def initialize(clock)
      @clock = clock
      @comparable = :itself.to_proc
    end

    # Each side's block is timed, with the programs that it waits for, and returns its answer.
    def ours(&work) = @ours = work
    def theirs(&work) = @theirs = work

    # Turns both answers into what must be equal, off the clock.
    def compare_by(&comparable) = @comparable = comparable

    # For a peer that leaves out its own start-up: its last line is the seconds that its work took.
    def self_timed(output)
      answer, _, seconds = output.chomp.rpartition("\n")
      Lap.new(answer, Float(seconds))
    end

    # The sides take turns, so that a busy spell slows both.
    # @return [Array(Float, Float)] our best time and the peer's
    def best_times(runs)
      rounds = Array.new(runs) do
        laps = [@ours, @theirs].map { |work| lap(work) }
        agree(*laps.map { |lap| @comparable.call(lap.answer) })
        laps.map(&:seconds)
      end
      rounds.transpose.map(&:min)
    end

    private

    def agree(ours, theirs)
      raise Failure, 'our side gave no answer' if ours.nil?
      return if ours == theirs

      raise Failure, "the answers differ\n  ours: #{ours.inspect[0, 300]}\n  peer: #{theirs.inspect[0, 300]}"
    end

    def lap(work)
      GC.start
      start = now
      answer = work.call
      answer.is_a?(Lap) ? answer : Lap.new(answer, now - start)
    end

    def now = @clock == :wall ? Process.clock_gettime(Process::CLOCK_MONOTONIC) : Process.times.to_a.sum
  end
end
