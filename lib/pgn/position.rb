# frozen_string_literal: true

module PGN
  # The pieces, the player to move, and the rights and counters that a FEN holds.
  class Position
    # @api private
    def self.from_native(native) = allocate.tap { |position| position.instance_variable_set(:@native, native) }

    def self.from_fen(fen, chess960: false) = from_native(Native::Position.from_fen(fen, chess960))

    def self.start = from_fen('rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1')

    # @api private
    # @raise [InvalidPositionError] unless the position is playable
    attr_reader :native

    def fen = native.fen
    def chess960? = native.chess960?
    def player = native.white_to_move? ? :white : :black
    def fullmove = native.fullmove
    def move(move) = Position.from_native(native.after(move))
    def san(move) = native.san(move)
    def uci(move) = native.uci(move)
    def legal_moves = native.legal_moves
  end
end
