# frozen_string_literal: true

module PGN
  class Engine
    # Gives the user's logger each line of the protocol, after the engine's process and the line's direction.
    # @api private
    class Log
      # What a `Logger`, a `Proc`, an `IO` and an `Array` answer to.
      METHODS = %i[debug call puts <<].freeze

      def initialize(logger)
        @logger = logger
        @method = METHODS.find { |name| logger.respond_to?(name) }
        return if logger.nil? || @method

        raise WrongTypeError, "logger must be a Logger, an IO or a Proc, not #{logger.class}"
      end

      def sent(line, source) = write(source, '<<', line)

      def received(line, source) = write(source, '>>', line)

      # Takes what came on standard error.
      def complained(bytes, source)
        Text.utf8(bytes).each_line(chomp: true) { |line| write(source, 'stderr >>', line) } if @logger
      end

      private

      def write(source, direction, line) = @logger&.public_send(@method, "#{source} #{direction} #{line}")
    end
    private_constant :Log
  end
end
