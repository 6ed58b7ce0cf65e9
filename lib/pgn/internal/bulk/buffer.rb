# frozen_string_literal: true

module PGN
  class Bulk
    # Collects binary output in one string, and keeps none of the pieces.
    class Buffer < Destination::Writer
      attr_reader :bytes

      def initialize
        @bytes = ''.b
        super { |piece| @bytes << piece }
      end
    end
  end
end
