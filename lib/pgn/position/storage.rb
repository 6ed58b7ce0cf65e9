# frozen_string_literal: true

module PGN
  class Position
    # Copies, and the stored form for Marshal and YAML: a FEN, the Chess960 flag and any variant, whatever the version.
    module Storage
      # @api private
      def marshal_dump = [fen, chess960?, *Variant.native_name(variant)]

      # @api private
      def marshal_load(stored) = restore(*stored)

      # @api private
      def encode_with(coder)
        coder['fen'] = fen
        coder['chess960'] = true if chess960?
        coder['variant'] = variant.name unless variant == :standard
      end

      # @api private
      def init_with(coder) = restore(coder['fen'], coder['chess960'], coder['variant'])

      # Any edit then raises `FrozenError`, also through `board` and `castling`.
      # @return [Position] self
      def freeze
        freeze_fields unless frozen?
        super
      end

      private

      def initialize_clone(original, freeze: nil)
        super
        freeze_fields if freeze || (freeze.nil? && original.frozen?)
      end

      # A copy, since the board and the rights may be the caller's.
      def freeze_fields
        @fields = @fields.dup.freeze if @fields
      end

      def initialize_copy(_original)
        @fields = @fields.dup if @fields
      end

      # Takes the FEN as it is written: an unplayable board and stale rights come back too.
      def restore(fen, chess960, variant = nil)
        fen = Text.utf8(fen)
        variant = Variant.native_name(variant)
        setup = Native::Setup.from_fen(fen, chess960, variant)
        return hold(Native::Position.from_fen(fen, chess960, variant)) if setup.problems.empty? && setup.fen == fen

        @fields = Fields.parse(fen, chess960, variant)
        self
      end
    end
    private_constant :Storage
  end
end
