"""replay_many and Board.replay_array on int64 arrays, beside the yardstick's replay in memory."""

import numpy

from ponnuki import Board, Point, replay_many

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


def joined(games: list[list[Point]]) -> tuple[numpy.ndarray, numpy.ndarray]:
    """The `moves` and `starts` of replay_many."""
    moves = numpy.array([move for moves in games for move in moves], numpy.int64)
    return moves, numpy.cumsum([0, *map(len, games)])


def measure(name: str, games: list[list[Point]], rules: str) -> list[str]:
    """Our times include making the boards and the results."""
    path, (moves, starts) = input_file(name, games), joined(games)
    arrays = numpy.split(moves, starts[1:-1])
    calls = {
        "many": lambda: [replay_many(moves, starts, rules=rules)],
        "each": lambda: [Board(rules=rules).replay_array(array) for array in arrays],
    }
    expected = numpy.array(yardstick(path).split(), int)
    for call in calls.values():
        require(numpy.array_equal(numpy.concatenate(call()).ravel(), expected), name)
    measures = {key: lambda c=call: least_of_15(c) / len(moves) for key, call in calls.items()}
    many, each, move = best(measures | {"yardstick": lambda: yardstick_move(path)}, 6).values()
    return [f"{move * 1e9:.1f}", f"{many / move:.2f}", f"{each / move:.2f}"]


def run() -> None:
    cases = [("Random", [game()], "contest")]
    cases += [("Legal", legal_games(), rules) for rules in ("contest", "japanese", "chinese")]
    if real_games():
        cases.append(("Real", real_games(), "contest"))
    rows = [[name, f"`{rules}`", *measure(name, games, rules)] for name, games, rules in cases]
    table("Replay", ["Moves", "Rules", "Y, ns", "`replay_many`, Y a move", "`replay_array`"], rows)
