"""Usage: read_games.py WORK FILE. Prints the answer, then the CPU seconds that it took."""

import sys
import time
import zlib
from collections.abc import Callable, Iterator
from typing import TextIO, TypeVar

import chess.pgn

T = TypeVar("T")


def each(read: Callable[[TextIO], T | None], file: TextIO) -> Iterator[T]:
    while (item := read(file)) is not None:
        yield item


def tags(file: TextIO) -> int:
    return sum(len(tags) + zlib.crc32(tags["White"].encode()) for tags in each(chess.pgn.read_headers, file))


def moves(file: TextIO) -> int:
    return sum(len(list(game.mainline_moves())) for game in each(chess.pgn.read_game, file))


def fen_list(file: TextIO) -> int:
    total = 0
    for game in each(chess.pgn.read_game, file):
        board = game.board()
        fens = [board.fen(en_passant="fen")]
        for move in game.mainline_moves():
            board.push(move)
            fens.append(board.fen(en_passant="fen"))
        total += zlib.crc32("".join(fens).encode())
    return total


def to_pgn(file: TextIO) -> str:
    return "\n\n".join(str(game) for game in each(chess.pgn.read_game, file))


def main(work: str, path: str) -> None:
    job = {"tags": tags, "moves": moves, "fen_list": fen_list, "to_pgn": to_pgn}[work]
    with open(path, encoding="utf-8-sig") as file:
        start = time.process_time()
        answer = job(file)
        seconds = time.process_time() - start
    sys.stdout.buffer.write(f"{answer}\n{seconds}\n".encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
