# frozen_string_literal: true

module PGN
  # Before Ruby 3.4, only the main Ractor can load code, and most of the gem is loaded on first use. Loading it all
  # at the start would slow every program, so that waits until the first Ractor is made.
  module Ractors
    # Prepended to `Ractor`'s own methods.
    module Hook
      def new(...)
        Ractors.prepare if Ractor.current == Ractor.main
        super
      end
    end

    def self.prepare
      return if @prepared

      [PGN, Position, Bitboard, Engine, Render, Destination, Bulk, Bulk::Format, Reports].each { load_constants(_1) }
      %w[etc json].each { |library| require library }
      Native.prepare_for_ractors
      @prepared = true
    end

    # Ruby neither lists private constants nor gives them to `const_get`, but each one's name is a symbol.
    def self.load_constants(owner)
      names = Symbol.all_symbols.select { |name| name.encoding == Encoding::US_ASCII && name.match?(/\A[A-Z]\w*\z/) }
      (names - [:CLI]).each { |name| owner.module_eval(name.name) if owner.autoload?(name, false) }
    end
    private_class_method :load_constants

    Ractor.singleton_class.prepend(Hook)
  end
  private_constant :Ractors
end
