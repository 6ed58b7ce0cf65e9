"""Usage: read_book.py BOOK, with FENs on standard input. Prints each one's entries, then the CPU seconds."""

import sys
import time

import chess
import chess.polyglot


def main(path: str) -> None:
    boards = [chess.Board(fen) for fen in sys.stdin]
    with chess.polyglot.open_reader(path) as book:
        start = time.process_time()
        found = [sorted(book.find_all(board), key=lambda entry: -entry.weight) for board in boards]
        seconds = time.process_time() - start
    for entries in found:
        print(*(f"{entry.move.uci()}/{entry.weight}/{entry.learn}" for entry in entries), end=";")
    print(f"\n{seconds}")


if __name__ == "__main__":
    main(*sys.argv[1:])
