# frozen_string_literal: true

module PGN
  class Engine
    # Whom an engine plays, in words that cannot break a command.
    # @api private
    class Opponent
      # Old engines read a command into as few as 128 bytes.
      LONGEST_TEXT = 80

      # @return [String] on one line, and short
      def self.text(value, meaning)
        unless value.is_a?(String) || value.is_a?(Symbol)
          raise WrongTypeError, "#{meaning} must be a String, not #{value.class}"
        end

        Text.squeeze(Text.utf8(value.to_s).gsub(/[[:cntrl:]\u2028\u2029]/, ' ')).byteslice(0, LONGEST_TEXT).scrub('')
      end

      attr_reader :name, :rating, :title, :engine_rating

      def initialize(name:, rating:, title:, engine:, engine_rating:)
        @name = Opponent.text(name, 'name')
        raise InvalidArgumentError, "the opponent's name is empty" if @name.empty?

        @title = title && Opponent.text(title, 'title').delete(' ')[/.+/]
        @rating, @engine_rating = [rating, engine_rating].map do |number|
          number && Arguments.whole_number(number, 0..9999, 'a rating: a whole number from 0 to 9999')
        end
        @engine = engine ? true : false
      end

      def engine? = @engine
    end
    private_constant :Opponent
  end
end
