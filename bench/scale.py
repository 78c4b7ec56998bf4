"""Time and memory at the usual sizes and at ten times those, each in a process of its own."""

import sys

import numpy

from ponnuki import Board
from ponnuki.contest.dice import Dice
from ponnuki.contest.points import POINTS

from harness import CAPTURES, LAUNCHER, MOVES, SCRATCH, Point, process, require, table
from records import record

WORK = {"judge mode": "contest", "history": "contest", "superko": "tromp-taylor", "SGF": "contest"}
REPLAY = """
import sys, time, numpy
from ponnuki import Board
moves = numpy.frombuffer(sys.stdin.buffer.read(), "i1").reshape(-1, 2)
start = time.thread_time()
removed = Board(rules=sys.argv[1]).replay_array(moves)
print(time.thread_time() - start, removed.sum())
"""
LOAD = """
import sys, time, ponnuki.sgf
data = sys.stdin.buffer.read()
start = time.thread_time()
captures = ponnuki.sgf.loads(data)[0].captures()
print(time.thread_time() - start, sum(map(sum, captures)))
"""


def long_game(rules: str) -> tuple[list[Point], list[int]]:
    """Ten times the usual number of random legal moves, and the stones that each removes."""
    dice, board, moves, removed = Dice(1), Board(rules=rules), [], []
    while len(moves) < 10 * MOVES:
        point = dice.choice(POINTS)
        if board.is_legal(*point):
            removed.append(sum(board.play(*point)))
            moves.append(point)
        elif dice.chance(0.01) and not board.legal_moves():  # a dead end: go back and try again
            for _ in range(min(300, len(moves))):
                board.undo()
            del moves[-300:], removed[-300:]
    return moves, removed


def measure(name: str, moves: list[Point], removed: list[int]) -> list[str]:
    path = SCRATCH / "scale.in"
    if name == "judge mode":
        path.write_bytes(CAPTURES.write(moves))
        seconds, peak, output = min(process([LAUNCHER, "captures"], path) for _ in range(3))
        total = sum(map(int, output.split()))
    else:
        path.write_bytes(record(moves) if name == "SGF" else numpy.array(moves, "i1").tobytes())
        command = [sys.executable, "-c", LOAD if name == "SGF" else REPLAY, WORK[name]]
        _, peak, output = min(process(command, path) for _ in range(3))
        seconds, total = map(float, output.split())
    require(total == sum(removed), name)
    return [f"{seconds / len(moves) * 1e9:.0f}", f"{peak:.0f}"]


def run() -> None:
    games = {rules: long_game(rules) for rules in set(WORK.values())}
    rows = []
    for name, rules in WORK.items():
        moves, removed = games[rules]
        usual = measure(name, moves[:MOVES], removed[:MOVES])
        rows.append([name, *usual, *measure(name, moves, removed)])
    head = ["", "500,000: ns a move", "Peak MB", "5,000,000: ns a move", "Peak MB"]
    table("Ten times the size", head, rows)
