"""Usage: position_calls.py WORK FILE. Prints the answer, then the CPU seconds that it took.

Each line of FILE is a FEN, a move in SAN and the same move in UCI, with tabs between.
Reading the positions and checking the results are off the clock.
"""

import sys
import time
import zlib

import chess

Case = tuple[chess.Board, str, str]


def legal_moves(cases: list[Case]) -> list[list[chess.Move]]:
    return [list(board.legal_moves) for board, _, _ in cases]


def move(cases: list[Case]) -> list[chess.Board]:
    # In place, which is cheaper than the new position that our side makes.
    for board, name, _ in cases:
        board.push_san(name)
    return [board for board, _, _ in cases]


def san(cases: list[Case]) -> list[str]:
    return [board.san(board.parse_uci(name)) for board, _, name in cases]


def main(work: str, path: str) -> None:
    with open(path, encoding="ascii") as file:
        cases = [(chess.Board(fen), name, uci) for fen, name, uci in (line.rstrip().split("\t") for line in file)]
    start = time.process_time()
    results = {"legal_moves": legal_moves, "move": move, "san": san}[work](cases)
    seconds = time.process_time() - start
    if work == "legal_moves":
        results = [" ".join(sorted(each.uci() for each in moves)) for moves in results]
    elif work == "move":
        results = [board.fen(en_passant="fen") for board in results]
    print(zlib.crc32("".join(results).encode()), seconds, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
