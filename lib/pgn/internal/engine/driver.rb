# frozen_string_literal: true

module PGN
  class Engine
    # What {Engine} needs from a way of searching. Only one thread calls a driver at a time, and every
    # argument has been checked.
    #
    # Besides overriding what it needs here, a subclass defines:
    #
    # - `name`, a `String`.
    # - `options`, an `Array` of {Option}.
    # - `set_option(option, value)`, where the value has been through {Option#cast}.
    # - `new_game`, which forgets earlier searches.
    # - `search(search)`, for a {Search} whose position has a legal move. It passes each line that it finds to
    #   {Search#report}, on the calling thread, and ends soon after {Search#stopped?} turns true, which another
    #   thread may cause. It returns the best move in any notation, `nil` for none, or `:resign`. `report` runs
    #   the user's block, which may raise or `break`: the search must then end, and the next one be unaffected.
    #
    # @api private
    class Driver
      # Does whatever may fail or block, so that {#kill} can clean up after it.
      def start = nil

      def pid = nil

      def chess960? = true

      # False once it can answer no more.
      def alive? = true

      # Ends politely. {#kill} follows in any case.
      def quit = nil

      # Breaks a search that may not heed {Search#stopped?}. This alone is called out of turn, and {#kill} follows.
      def halt = nil

      # Frees everything at once. It may be called more than once, and never raises.
      def kill = nil
    end
  end
end
