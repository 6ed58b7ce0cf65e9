"""Usage: analyse_positions.py ENGINE < FENS. Prints the best moves at depth 1, then the wrapper's CPU seconds."""

import sys
import time

import chess
import chess.engine


def main(command: str) -> None:
    boards = [chess.Board(fen) for fen in sys.stdin]
    limit = chess.engine.Limit(depth=1)
    with chess.engine.SimpleEngine.popen_uci(command) as engine:
        start = time.process_time()
        moves = [engine.analyse(board, limit)["pv"][0].uci() for board in boards]
        seconds = time.process_time() - start
    print(" ".join(moves), seconds, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
