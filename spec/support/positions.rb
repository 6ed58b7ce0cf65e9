# frozen_string_literal: true

# Shorthand for the specs of the rules.
module Positions
  KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1'

  def at(fen, **options) = PGN::Position.from_fen(fen, **options)

  # The position as it is written, playable or not.
  def diagram(fen) = PGN::FEN.new(fen).to_position

  def play(moves, from: PGN::Position.start) = moves.split.reduce(from, :move)

  def refuse_move(reason) = raise_error(PGN::IllegalMoveError, reason)

  def yaml_copy(object)
    require 'yaml'
    YAML.safe_load(YAML.dump(object), permitted_classes: [PGN::Position, PGN::Board, PGN::FEN, PGN::EPD])
  end
end
