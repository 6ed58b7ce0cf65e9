"""Usage: trees.py WORK FILE. Prints the answer, then the CPU seconds that it took."""

import sys
import time
from typing import TextIO

import chess.pgn

from read_games import each


def merge(file: TextIO) -> chess.pgn.Game:
    tree = chess.pgn.Game()
    for game in each(chess.pgn.read_game, file):
        node: chess.pgn.GameNode = tree
        for move in game.mainline_moves():
            node = node.variation(move) if node.has_variation(move) else node.add_variation(move)
    return tree


def lines(tree: chess.pgn.Game) -> str:
    found = []
    pending: list[tuple[chess.pgn.GameNode, str]] = [(tree, "")]
    while pending:
        node, path = pending.pop()
        pending.extend((child, f"{path} {child.move}") for child in reversed(node.variations))
        if not node.variations:
            found.append(path.strip())
    return ",".join(found)


def annotations(file: TextIO) -> str:
    rows = []
    for game in each(chess.pgn.read_game, file):
        for node in game.mainline():
            clock, score = node.clock(), node.eval()
            values = [clock, score and score.white().score(), score and score.white().mate()]
            rows.append(",".join("" if value is None else str(value) for value in values))
    return " ".join(rows)


def main(work: str, path: str) -> None:
    job = {"merge": merge, "annotations": annotations}[work]
    with open(path, encoding="utf-8-sig") as file:
        start = time.process_time()
        answer = job(file)
        seconds = time.process_time() - start
    print(answer if isinstance(answer, str) else lines(answer), seconds, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
