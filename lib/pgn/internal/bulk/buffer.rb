# frozen_string_literal: true

module PGN
  class Bulk
    # Collects binary output in one string, and keeps none of the pieces.
    class Buffer
      attr_reader :bytes

      def initialize
        @bytes = ''.b
      end

      def write(piece)
        @bytes << piece
        piece.bytesize
      end
    end
  end
end
