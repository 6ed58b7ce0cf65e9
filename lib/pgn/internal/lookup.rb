# frozen_string_literal: true

module PGN
  # What books and tablebases share: checks of their arguments, and closing.
  module Lookup
    class << self
      # @return [Native::Position]
      def position(position) = Arguments.instance(position, Position).native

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
