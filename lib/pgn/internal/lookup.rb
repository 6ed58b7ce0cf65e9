# frozen_string_literal: true

module PGN
  # What books, tablebases and engines share: checks of their arguments, and closing.
  module Lookup
    class << self
      # @return [Position] the one that a FEN describes, a node stands in, or a game's main line ends in
      def position_of(source)
        case source
        when Position then source
        when String then Position.from_fen(source)
        when Game then source.current_position
        when Node then source.position
        when FEN, EPD then source.to_position
        else raise WrongTypeError, "expected a Position, Game, Node or FEN, not #{source.class}"
        end
      end

      # @return [Native::Position]
      def position(source) = position_of(source).native

      def path(path)
        File.path(path)
      rescue TypeError
        raise WrongTypeError, "expected a path, not #{path.class}"
      rescue ArgumentError, EncodingError => e
        raise InvalidArgumentError, "#{path.inspect} is no path: #{e.message}"
      end

      # As `File.open` does: gives `opened`, or lends it to the block and then closes it.
      def lend(opened)
        return opened unless block_given?

        begin
          yield opened
        ensure
          opened.close
        end
      end
    end
  end
  private_constant :Lookup
end
