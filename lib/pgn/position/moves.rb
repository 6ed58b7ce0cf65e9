# frozen_string_literal: true

module PGN
  class Position
    # What a move does. `to` is where the piece ends up, which for castling is the king's new square. A drop
    # has no `from`.
    MoveDescription = Struct.new(:from, :to, :piece, :captured, :captured_square, :promotion, :castle, :san, :uci) do
      include JSONForm

      def to_s = uci

      # @return [Hash{String => String, nil}] the members, which any method takes back as a move
      def as_json(_options = nil) = to_h.transform_keys(&:name)
    end

    # Listing, naming, playing and counting moves. A move is SAN, long algebraic, UCI, or a `Hash` of
    # `from`, `to` and `promotion`.
    #
    # An illegal move raises {IllegalMoveError}, and an unplayable position {InvalidPositionError}.
    module Moves
      # @return [Position] a new position, after the move; `--` passes
      def move(move) = Position.from_native(native.after(Arguments.move(move) { native }))

      # @param from [String, nil] only the moves of the piece on this square, or with such as `'N@'` its drops
      # @return [Array<String>] sorted UCI
      def legal_moves(from: nil)
        return native.legal_moves if from.nil?
        return legal_moves.select { |uci| uci.start_with?(from) } if %w[P@ N@ B@ R@ Q@].include?(from)

        native.legal_moves_from(Arguments.square(from))
      end

      # Where each piece may go, as a board in a browser wants it. Castling ends where its UCI does.
      # @return [Hash{String => Array<String>}] such as `{ 'e2' => ['e3', 'e4'] }`, without pieces that cannot move.
      #   Drops come from such as `'N@'`
      def destinations
        legal_moves.group_by { |uci| uci[0, 2] }.transform_values { |moves| moves.map { |uci| uci[2, 2] }.uniq }
      end

      # @return [Array<String>] sorted SAN
      def legal_moves_san = native.legal_moves_san

      # @return [Array<String>] sorted UCI, with the moves that would leave the king in check
      def pseudo_legal_moves = native.pseudo_legal_moves

      # Never raises. An ambiguous move is not legal, and nor is a pass.
      def legal?(move)
        native.legal?(Arguments.move(move) { native })
      rescue InvalidPositionError, IllegalMoveError, WrongTypeError
        false
      end

      # @return [String] such as `"Nxe7#"`
      def san(move) = native.san(Arguments.move(move) { native })

      # @param moves [Array, String] played in turn from here. A `String` may hold several, with their numbers
      # @return [String] such as `"1... Nf6 2. c4"`
      def san_line(moves) = MoveList.numbered(self, MoveList.from(moves))

      # @return [String] such as `"Nf5xe7#"`
      def lan(move) = native.lan(Arguments.move(move) { native })

      # @return [String] such as `"f5e7"`. Castling is `e1g1`, but king takes rook in Chess960
      def uci(move) = native.uci(Arguments.move(move) { native })

      # @return [MoveDescription]
      def describe(move) = MoveDescription.new(*native.describe(Arguments.move(move) { native })).freeze

      def gives_check?(move) = native.after(Arguments.move(move) { native }).checkers != 0

      # Counts the move paths of `depth` plies. Other threads run meanwhile, and Ctrl-C stops it.
      def perft(depth, threads: 1) = native.perft(*perft_arguments(depth, threads))

      # @return [Hash{String => Integer}] {#perft} for each first move, by sorted UCI
      def divide(depth, threads: 1) = native.divide(*perft_arguments(depth, threads)).sort.to_h

      private

      def perft_arguments(depth, threads)
        deepest = Native::Position::MAX_PERFT_DEPTH
        Arguments.whole_number(depth, 0..deepest, "a depth: a whole number from 0 to #{deepest}")
        Arguments.whole_number(threads, (1..), 'a number of threads: a whole number from 1')
        [depth, threads.clamp(1, 1024)]
      end
    end
    private_constant :Moves
  end
end
