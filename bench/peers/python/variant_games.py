"""Usage: variant_games.py VARIANT COUNT. Prints python-chess's view of seeded random games and endings, as JSON Lines."""

import json
import random
import sys

import chess
import chess.variant

LONGEST = 250


def describe(board: chess.Board, every_san: bool) -> dict:
    moves = list(board.legal_moves)
    wins, losses = board.is_variant_win(), board.is_variant_loss()
    return {
        "fen": board.fen(en_passant="fen"),
        "key": board.epd(),
        "moves": sorted(move.uci() for move in moves),
        "sans": sorted(board.san(move) for move in moves) if every_san else None,
        "check": board.is_check(),
        "checkmate": board.is_checkmate(),
        "stalemate": board.is_stalemate(),
        "variant_end": wins or losses or board.is_variant_draw(),
        "winner": chess.COLOR_NAMES[board.turn == wins] if wins or losses else None,
        "insufficient": [board.has_insufficient_material(color) for color in chess.COLORS],
    }


def game(board: chess.Board, rng: random.Random) -> dict:
    plies = []
    # Without a taste for captures, few games would reach an ending.
    greed = rng.random()
    while True:
        plies.append(describe(board, rng.random() < 0.05))
        if len(plies) > LONGEST or board.is_game_over():
            outcome = board.outcome()
            return {"plies": plies, "ending": outcome.termination.name.lower() if outcome else "ongoing"}
        moves = sorted(board.legal_moves, key=chess.Move.uci)
        captures = [move for move in moves if board.is_capture(move)]
        move = rng.choice(captures if captures and rng.random() < greed else moves)
        plies[-1]["played"] = board.san(move)
        board.push(move)


def ending(kind: type, rng: random.Random) -> dict:
    """A few men on random squares, which reach the rules for too little material that games seldom do."""
    while True:
        board = kind(None)
        kings = {"antichess": "", "horde": "k"}.get(kind.uci_variant, "Kk")
        letters = rng.choice(["PNBRQpnbrq", "NBnb", "Bb", "Nn", "NBBpnbbrq", "nbbPNBBRQ"])
        men = [*kings, *rng.choices(letters, k=rng.randint(0, 6))]
        for letter, square in zip(men, rng.sample(range(8, 56), len(men))):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = rng.choice(chess.COLORS)
        if board.is_valid():
            return {"plies": [describe(board, True)]}


def main(variant: str, count: str) -> None:
    kind, rng = chess.variant.find_variant(variant), random.Random(1)
    for _ in range(int(count)):
        print(json.dumps(game(kind(), rng)))
        for _ in range(10):
            print(json.dumps(ending(kind, rng)))


if __name__ == "__main__":
    main(*sys.argv[1:])
