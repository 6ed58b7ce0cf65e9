"""Usage: probe_tables.py wdl|dtz FOLDER, with FENs on standard input. Prints the values, then the CPU seconds."""

import sys
import time

import chess
import chess.syzygy


def main(metric: str, folder: str) -> None:
    boards = [chess.Board(fen) for fen in sys.stdin]
    with chess.syzygy.open_tablebase(folder) as tables:
        probe = {"wdl": tables.get_wdl, "dtz": tables.get_dtz}[metric]
        values = [probe(board) for board in boards]  # Opens the tables, off the clock.
        start = time.process_time()
        values = [probe(board) for board in boards]
        seconds = time.process_time() - start
    print(*values)
    print(seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
