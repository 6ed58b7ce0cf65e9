# frozen_string_literal: true

module PGN
  # Lets one thread at a time fill what a game remembers, so that threads which only read may share the game.
  #
  # There is one lock for each Ractor, since a game that held a `Mutex` could not be sent to another.
  #
  # An instance variable needs no lock if its value is built first: Ruby switches no threads in `@part ||= built`.
  module CacheLock
    def self.mutex = Ractor.current[:pgn2_cache_lock] ||= Mutex.new

    def self.hold
      lock = mutex
      return yield if (entered = lock.owned?)

      lock.synchronize do
        entered = true
        yield
      end
    rescue ThreadError
      entered ? raise : yield # A signal handler may take no lock.
    end

    mutex
  end
  private_constant :CacheLock
end
