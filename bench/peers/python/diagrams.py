"""Usage: diagrams.py FILE, of FENs. Prints the number of pieces drawn, then the CPU seconds that it took."""

import sys
import time

import chess
import chess.svg


def main(path: str) -> None:
    with open(path, encoding="utf-8") as file:
        boards = [chess.Board(fen) for fen in file]
    start = time.process_time()
    pieces = sum(chess.svg.board(board, size=400).count("<use ") for board in boards)
    print(pieces, time.process_time() - start, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
