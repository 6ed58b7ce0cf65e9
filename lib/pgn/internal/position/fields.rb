# frozen_string_literal: true

module PGN
  class Position
    # The six fields of a position, as the objects that a user holds and may change.
    class Fields
      COUNTERS = (0...(1 << 32))

      attr_reader :board, :player, :castling, :en_passant, :halfmove, :fullmove

      # @param setup [Native::Position, Native::Setup]
      def self.of(setup, castling: setup.live_castling, fullmove: setup.fullmove)
        new(board: Board.new(setup.squares), player: setup.white_to_move? ? :white : :black, castling:,
            en_passant: setup.en_passant, halfmove: setup.halfmove, fullmove:, chess960: setup.chess960?)
      end

      # Keeps what {Position.from_fen} would refuse or drop.
      def self.parse(fen, chess960)
        setup = Native::Setup.from_fen(fen, chess960)
        _, _, castling, _, _, fullmove = fen.split
        of(setup, castling:, fullmove: fullmove == '0' ? 0 : setup.fullmove)
      end

      def initialize(chess960:, **fields)
        @chess960 = chess960 ? true : false
        fields.each { |name, value| public_send(:"#{name}=", value) }
      end

      def board=(board)
        @board = Arguments.instance(board, Board)
      end

      def player=(player)
        @player = Arguments.player(player)
      end

      def castling=(rights)
        rights = Text.utf8(rights).delete('-').chars if rights.is_a?(String)
        @castling = Arguments.instance(rights || [], Array)
      end

      def en_passant=(square)
        @en_passant = (Arguments::SQUARE_NAMES[Arguments.square(square)] unless [nil, '', '-'].include?(square))
      end

      def halfmove=(plies)
        @halfmove = counter(plies, 'a halfmove clock')
      end

      def fullmove=(number)
        @fullmove = counter(number, 'a move number')
      end

      def fen
        rights = Text.utf8(castling.join)
        "#{board.fen_board_string} #{player == :white ? 'w' : 'b'} #{rights.empty? ? '-' : rights} " \
          "#{en_passant || '-'} #{halfmove} #{fullmove}"
      end

      def native = Native::Position.from_fen(fen, @chess960)

      def setup = Native::Setup.from_fen(fen, @chess960)

      def freeze
        board.freeze
        castling.freeze
        super
      end

      private

      def initialize_copy(_original)
        @board = board.dup
        @castling = castling.dup
      end

      # A {FEN} holds its counters as strings, and programs pass them on.
      def counter(value, meaning)
        value = Integer(Text.utf8(value), 10, exception: false) || value if value.is_a?(String)
        Arguments.whole_number(value, COUNTERS, "#{meaning}: a whole number from 0")
      end
    end
  end
end
