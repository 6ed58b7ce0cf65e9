# frozen_string_literal: true

module PGN
  class Position
    # The six fields of a position, as the objects that a user holds and may change.
    #
    # They remember the native value that they last spelled. Arrays and strings change without notice, so each
    # query first checks that they still spell it.
    class Fields
      COUNTERS = (0...(1 << 32))

      attr_reader :player, :castling, :en_passant, :halfmove, :fullmove

      # @param native [Native::Position]
      def self.of(native) = new(**plain_fields(native), castling: native.live_castling).start_from(native)

      # Keeps what {Position.from_fen} would refuse or drop.
      def self.parse(fen, chess960, variant)
        setup = Native::Setup.from_fen(fen, chess960, variant)
        _, _, castling, _, _, fullmove = fen.split.grep_v(/\d\+/)
        new(**plain_fields(setup), board: Board.new(setup.squares), castling:,
                                   fullmove: fullmove == '0' ? 0 : setup.fullmove)
      end

      def self.plain_fields(setup)
        { player: setup.white_to_move? ? :white : :black, en_passant: setup.en_passant, halfmove: setup.halfmove,
          fullmove: setup.fullmove, chess960: setup.chess960?, extras: (setup if setup.variant != 'standard') }
      end
      private_class_method :plain_fields

      # @return [Native::Setup, nil] with empty pockets, and all checks still to give
      def self.fresh_extras(variant, chess960)
        Variant.native_name(variant)&.then { |name| Native::Setup.from_fen('8/8/8/8/8/8/8/8', chess960, name) }
      end

      # @param extras [Native::Setup, Native::Position, nil] with a variant's pockets and checks, which are no fields
      def initialize(chess960:, extras:, **fields)
        @extras = extras
        @chess960 = chess960 ? true : false
        fields.each { |name, value| public_send(:"#{name}=", value) }
      end

      def start_from(native)
        @origin = native
        remember(native, native)
        self
      end

      # Built on first use, since a board that nobody holds needs no checking.
      def board = @board || (frozen? ? Board.new(@origin.squares).freeze : @board = Board.new(@origin.squares))

      def board=(board)
        @board = Arguments.instance(board, Board)
      end

      def player=(player)
        @player = Arguments.player(player)
        forget
      end

      def castling=(rights)
        rights = Text.utf8(rights).delete('-').chars if rights.is_a?(String)
        @castling = Arguments.instance(rights || [], Array)
      end

      def en_passant=(square)
        @en_passant = (Arguments::SQUARE_NAMES[Arguments.square(square)] unless [nil, '', '-'].include?(square))
        forget
      end

      def halfmove=(plies)
        @halfmove = counter(plies, 'a halfmove clock')
        forget
      end

      def fullmove=(number)
        @fullmove = counter(number, 'a move number')
        forget
      end

      def variant = @extras&.variant || 'standard'

      def fen
        return @origin.fen if @origin.equal?(@known) && unchanged?

        @extras ? @extras.fen_with(six_fields) : six_fields
      end

      def native
        current = unchanged?
        (current && @native) || read_as(Native::Position).tap { remember(current && @setup, _1) }
      end

      def setup
        current = unchanged?
        (current && @setup) || read_as(Native::Setup).tap { remember(_1, current && @native) }
      end

      def freeze
        prepare unless frozen?
        @board&.freeze
        castling.map! { |right| right.dup.freeze }.freeze unless castling.frozen?
        super
      end

      private

      def initialize_copy(_original)
        @board = @board.dup
        @castling = castling.dup
      end

      def read_as(type) = type.from_fen(fen, @chess960, @extras&.variant)

      def six_fields
        rights = Text.utf8(castling.join)
        "#{board.fen_board_string} #{player == :white ? 'w' : 'b'} #{rights.empty? ? '-' : rights} " \
          "#{en_passant || '-'} #{halfmove} #{fullmove}"
      end

      def unchanged?
        known = @known
        known && Native::Board.spells?(@castling, @rights) && (!@board || known.shows?(@board.squares))
      end

      def remember(setup, native)
        return if frozen?

        forget # Another thread must not see the new rights beside the old set-up.
        @rights = @castling.join
        @native = native
        @setup = setup
        @known = setup || native
      end

      def forget = @known = nil

      # Once frozen, the fields can remember nothing more.
      def prepare
        setup
        native
      rescue InvalidPositionError
        nil
      end

      # A {FEN} holds its counters as strings, and programs pass them on.
      def counter(value, meaning)
        value = Integer(Text.utf8(value), 10, exception: false) || value if value.is_a?(String)
        Arguments.whole_number(value, COUNTERS, "#{meaning}: a whole number from 0")
      end
    end
  end
end
