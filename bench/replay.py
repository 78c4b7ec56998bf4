"""Board.replay_array on int64 arrays, beside the yardstick's replay in memory."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy

from ponnuki import Board, Point

from corpus import real_games
from harness import (
    best,
    game,
    input_file,
    least_of_15,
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
        "ours": lambda: least_of_15(replay) / sum(map(len, games)),
        "yardstick": lambda: yardstick_move(path),
    }
    times = best(measures, 20)
    return times["ours"], times["yardstick"]


def wall_seconds(threads: int, moves: numpy.ndarray) -> float:
    with ThreadPoolExecutor(threads) as pool:
        start = time.perf_counter()
        list(pool.map(lambda _: Board().replay_array(moves), range(16)))
        return time.perf_counter() - start


def run() -> None:
    cases = [("random", [game()], "contest")]
    cases += [("legal", legal_games(), rules) for rules in ("contest", "japanese", "chinese")]
    if real_games():
        cases.append(("real", real_games(), "contest"))
    rows = []
    for name, games, rules in cases:
        ours, theirs = measure(name, games, rules)
        sizes = f"{len(games):,} of {sum(map(len, games)) / len(games):,.0f}"
        times = f"{ours * 1e9:.1f}", f"{theirs * 1e9:.1f}", f"{ours / theirs:.2f}"
        rows.append([name, sizes, rules, *times])
    head = ["Moves", "Games", "Rules", "ns a move", "Yardstick", "Ratio"]
    table("replay_array, with a new board and result for each game", head, rows)

    moves = numpy.array(game(), numpy.int64)
    times = best({str(n): lambda n=n: wall_seconds(n, moves) for n in (1, 2)}, 7)
    rows = [
        [n, f"{1e3 * seconds:.0f}", f"{times['1'] / seconds:.2f}"] for n, seconds in times.items()
    ]
    table("16 long replays on separate boards", ["Threads", "Wall ms", "Speed-up"], rows)
