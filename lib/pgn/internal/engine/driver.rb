# frozen_string_literal: true

module PGN
  class Engine
    # How an engine ends a search. `move` and `ponder` are in any notation, or `nil`.
    # @api private
    Reply = Struct.new(:move, :ponder, :resigned, :draw_offered, keyword_init: true)
    private_constant :Reply

    # What {Engine} needs from a way of searching. Only one thread calls a driver at a time, and every
    # argument has been checked.
    #
    # Besides overriding what it needs here, a subclass defines:
    #
    # - `name`, a `String`.
    # - `options`, an `Array` of {Option}.
    # - `set_option(option, value)`, where the value has been through {Option#cast}.
    # - `new_game`, which forgets earlier searches, and `ping`.
    # - `search(request)`, for a {Request} whose position has a legal move. It passes each line that it finds to
    #   {Request#report}, ends soon after {Request#stopped?} turns true, and returns a {Reply}. Any exception may
    #   leave it, as from {Request#check_wanted}: the search must then end, and the next one be unaffected.
    # - `ponder(request)`, which starts on the request that is expected next, if there is one, and returns at once.
    # - `pondering?` and `stop_pondering`, which does not wait for the engine.
    #
    # @api private
    class Driver
      # Does whatever may fail or block, so that {#kill} can clean up after it.
      def start = nil

      def pid = nil

      # Whether the idle engine may have said more about itself.
      def behind? = false

      # Takes that in. It neither waits nor raises.
      def catch_up = nil

      def chess960? = true

      def variants = [:standard]

      # Raises unless the engine can play a game from this position.
      def check_start(position)
        refuse_variant(position.variant) unless variants.include?(position.variant)
        raise EngineError, "#{name} cannot play Chess960" if position.chess960? && !chess960?
      end

      # False once it can answer no more.
      def alive? = true

      # Tells the engine of an {Opponent}.
      def introduce(_opponent) = nil

      # Tells the engine of a {Result}.
      def finish_game(_result) = stop_pondering

      # Ends politely. {#kill} follows in any case.
      def quit = nil

      # Breaks a search that may not heed {Request#stopped?}. This alone is called out of turn, and {#kill} follows.
      def halt = nil

      # Frees everything at once. It may be called more than once, and never raises.
      def kill = nil

      private

      def refuse_variant(variant, detail = nil)
        raise VariantError, ["#{name} cannot play #{Variant.title(variant)}", *detail].join(' ')
      end
    end
  end
end
