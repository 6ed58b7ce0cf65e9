# frozen_string_literal: true

module PGN
  # Checks the squares, colours, pieces and moves that users pass, and puts them as the native core takes them.
  module Arguments
    SQUARE_NAMES = Array.new(64) { |bit| -"#{'abcdefgh'[bit % 8]}#{(bit / 8) + 1}" }.freeze
    SQUARE_BITS = SQUARE_NAMES.each_with_index.to_h.freeze
    PLAYERS = { white: :white, black: :black, 'w' => :white, 'b' => :black, 'white' => :white,
                'black' => :black }.freeze
    PIECES = %w[P N B R Q K p n b r q k].freeze
    BITBOARDS = (0...(1 << 64))

    module_function

    # @return [Integer] the square's bit, from 0 for a1 to 63 for h8
    def square(name)
      SQUARE_BITS[name] || (SQUARE_BITS[name.name] if name.is_a?(Symbol)) || refuse(name, 'a square, from "a1" to "h8"')
    end

    def player(color) = PLAYERS[color] || refuse(color, "a color: :white, :black, 'w' or 'b'")

    def white?(color) = player(color) == :white

    def piece(letter) = PIECES.include?(letter) ? letter : refuse(letter, "a piece: one of #{PIECES.join(' ')}")

    def bitboard(bits) = whole_number(bits, BITBOARDS, 'a bitboard: a whole number of 64 bits')

    def whole_number(number, range, meaning)
      number.is_a?(Integer) && range.cover?(number) ? number : refuse(number, meaning)
    end

    def at_least(least, number,
                 name)
      whole_number(number, least.., "a whole number from #{least}, as #{name} must be")
    end

    # @yieldreturn [Native::Position, nil] where the move is played, which only a {BrowserMove} needs
    # @return [String] the text of a move, as UTF-8
    def move(move)
      case move
      when String then move.ascii_only? ? move : Text.utf8(move)
      when MoveText, Symbol, Move, Position::MoveDescription then Text.utf8(move.to_s)
      else
        raise WrongTypeError, "expected a move as a String or a Hash, not #{move.class}" unless keyed?(move)

        BrowserMove.text(move, (yield if block_given?))
      end
    end

    # For a line that is kept as it is written. It is replayed only as far as its last {BrowserMove}.
    # @yieldreturn [Native::Position] where the line starts
    # @return [Array] the moves, with SAN in place of each {BrowserMove}
    def line(moves)
      return moves if moves.all?(String) || !(last = moves.rindex { |move| keyed?(move) })

      native = yield
      moves[..last].map do |given|
        san = native.san(move(given) { native })
        native = native.after(san)
        keyed?(given) ? san : given
      end + moves.drop(last + 1)
    end

    # A web framework's parameters are not always a Hash.
    def keyed?(move) = move.respond_to?(:key?) && move.respond_to?(:fetch)

    # A game's moves, for code that only reads them and so need not have them handed out. A subclass has its say.
    def moves_of(game) = game.method(:moves).owner == Game ? game.__send__(:own_moves) : game.moves

    def instance(object, type)
      return object if object.is_a?(type)

      raise WrongTypeError, "expected #{type.name.start_with?(/[AEIOU]/) ? 'an' : 'a'} #{type}, not #{object.class}"
    end

    def refuse(value, meaning)
      raise InvalidArgumentError, "#{value.inspect[0, 80]} is not #{meaning}"
    end
  end
  private_constant :Arguments
end
