"""Board.replay_array on int64 arrays, beside the yardstick's replay in memory."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy

from ponnuki import Board

from harness import (
    MOVES,
    Point,
    best,
    cpu_seconds,
    game,
    input_file,
    legal_games,
    require,
    table,
    yardstick,
    yardstick_move,
)


def measure(name: str, games: list[list[Point]], rules: str) -> tuple[float, float]:
    """Seconds per move, ours and the yardstick's. Ours includes making the boards and results."""
    path = input_file(name, games)
    arrays = [numpy.array(moves, numpy.int64) for moves in games]

    def replay() -> list[numpy.ndarray]:
        return [Board(rules=rules).replay_array(moves) for moves in arrays]

    expected = numpy.array(yardstick(path).split(), int)
    require(numpy.array_equal(numpy.concatenate(replay()).ravel(), expected), name)
    measures = {
        "ours": lambda: min(cpu_seconds(replay) for _ in range(15)) / MOVES,
        "yardstick": lambda: yardstick_move(path),
    }
    times = best(measures, 3)
    return times["ours"], times["yardstick"]


def wall_seconds(threads: int, moves: numpy.ndarray) -> float:
    with ThreadPoolExecutor(threads) as pool:
        start = time.perf_counter()
        list(pool.map(lambda _: Board().replay_array(moves), range(16)))
        return time.perf_counter() - start


def run() -> None:
    cases = [("uniform", [game()], "contest")]
    cases += [("legal", legal_games(), rules) for rules in ("contest", "japanese", "chinese")]
    rows = []
    for name, games, rules in cases:
        ours, theirs = measure(name, games, rules)
        rows.append(
            [name, rules, f"{ours * 1e9:.1f}", f"{theirs * 1e9:.1f}", f"{ours / theirs:.2f}"]
        )
    head = ["Moves", "Rules", "ns a move", "Yardstick", "Ratio"]
    table("replay_array (target: ratio 1.1 under contest)", head, rows)

    moves = numpy.array(game(), numpy.int64)
    times = best({str(n): lambda n=n: wall_seconds(n, moves) for n in (1, 2)}, 7)
    rows = [
        [n, f"{1e3 * seconds:.0f}", f"{times['1'] / seconds:.2f}"] for n, seconds in times.items()
    ]
    table("16 long replays on separate boards", ["Threads", "Wall ms", "Speed-up"], rows)
