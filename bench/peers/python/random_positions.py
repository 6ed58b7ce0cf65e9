"""Usage: random_positions.py COUNT SEED. Plays random games, a third of the positions Chess960.

Prints a line of JSON for each position: what python-chess says of it, and the move that was played next.
"""

import json
import random
import sys
from collections.abc import Iterator

import chess


def names(squares: chess.SquareSet) -> list[str]:
    return sorted(chess.square_name(square) for square in squares)


def pinned(board: chess.Board, color: chess.Color) -> list[str]:
    pieces = chess.SquareSet(board.occupied_co[color])
    return names(chess.SquareSet(square for square in pieces if board.is_pinned(color, square)))


def status(board: chess.Board) -> str:
    endings = {
        "checkmate": board.is_checkmate,
        "stalemate": board.is_stalemate,
        "insufficient_material": board.is_insufficient_material,
        "seventyfive_moves": board.is_seventyfive_moves,
        "fivefold_repetition": board.is_fivefold_repetition,
    }
    return next((name for name, holds in endings.items() if holds()), "ongoing")


def facts(board: chess.Board) -> dict[str, object]:
    moves = sorted(board.legal_moves, key=chess.Move.uci)
    claims = {"fifty_moves": board.is_fifty_moves(), "threefold_repetition": board.is_repetition(3)}
    return {
        "fen": board.fen(en_passant="fen"),
        "key": board.epd(),
        "legal_moves": [move.uci() for move in moves],
        "san": [board.san(move) for move in moves],
        "pseudo_legal_moves": sorted(move.uci() for move in board.pseudo_legal_moves),
        "checkers": names(board.checkers()),
        "pinned": [pinned(board, color) for color in (chess.WHITE, chess.BLACK)],
        "cannot_mate": [board.has_insufficient_material(color) for color in (chess.WHITE, chess.BLACK)],
        "status": status(board),
        "claimable_draws": [name for name, holds in claims.items() if holds],
    }


def choose(board: chess.Board, dice: random.Random, shuffling: float) -> chess.Move:
    """Chance alone would seldom castle, capture en passant or repeat a position."""
    moves = sorted(board.legal_moves, key=chess.Move.uci)
    rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
    if rare and dice.random() < 0.5:
        return dice.choice(rare)
    if len(board.move_stack) > 1 and dice.random() < shuffling:
        last = board.move_stack[-2]
        if (back := chess.Move(last.to_square, last.from_square)) in moves:
            return back
    return dice.choice(moves)


def game(dice: random.Random, chess960: bool) -> Iterator[dict[str, object]]:
    number = dice.randrange(960) if chess960 else None
    board = chess.Board() if number is None else chess.Board.from_chess960_pos(number)
    shuffling = dice.choice([0, 0, 0.7])
    while True:
        known = facts(board)
        move = choose(board, dice, shuffling) if known["status"] == "ongoing" else None
        played = move and board.uci(move)
        yield {"ply": board.ply(), "chess960": number, "facts": known, "played": played}
        if move is None:
            return
        board.push(move)


def main(count: int, seed: int) -> None:
    dice = random.Random(seed)
    for chess960, wanted in ((False, count - count // 3), (True, count // 3)):
        while wanted:
            for _, position in zip(range(wanted), game(dice, chess960)):
                print(json.dumps(position))
                wanted -= 1


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
