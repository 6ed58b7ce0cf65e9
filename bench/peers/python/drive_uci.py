"""Checks that python-chess can drive a UCI engine: analysis, a stopped search and a whole game.

usage: drive_uci.py COMMAND...
"""

import sys

import chess
import chess.engine
from chess.engine import Limit, Mate


def check(holds, claim):
    print("ok  " if holds else "FAIL", claim)
    return holds


def analysis(engine):
    lines = engine.analyse(chess.Board("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"), Limit(depth=6), multipv=3)
    best = lines[0]
    found = (len(lines), best["depth"], best["score"].white(), best["pv"][0].uci())
    return check(found == (3, 6, Mate(2), "a1a6"), "analysis gives three lines, the first a mate in two")


def stopped_search(engine):
    board = chess.Board()
    with engine.analysis(board) as search:
        next(info for info in search if info.get("depth", 0) >= 8)
        search.stop()
        move = search.wait().move
    return check(move in board.legal_moves, "an endless search stops with a legal move")


def whole_game(engine, board, name, **options):
    """python-chess raises on an illegal move."""
    while not board.is_game_over(claim_draw=True):
        board.push(engine.play(board, Limit(nodes=3000), game=name, **options).move)
    return check(board.is_valid(), f"{name}: {board.result(claim_draw=True)} after {board.ply()} plies")


with chess.engine.SimpleEngine.popen_uci(sys.argv[1:], timeout=60) as engine:
    engine.configure({"Hash": 8, "Move Overhead": 50})
    results = [
        analysis(engine),
        stopped_search(engine),
        whole_game(engine, chess.Board(), "a game with pondering", ponder=True),
        whole_game(engine, chess.Board.from_chess960_pos(100), "a game of Chess960"),
    ]
    engine.quit()
    results.append(check(engine.returncode.result(60) == 0, "it quits with status 0"))
sys.exit(not all(results))
