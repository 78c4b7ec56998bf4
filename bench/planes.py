"""A real game's arrays for training, in moves of the yardstick on the same games."""

import numpy

from ponnuki import Board, sgf

from corpus import real_games
from harness import best, input_file, least_of_15, require, table, yardstick_move


def is_japanese(moves: list[tuple[int, int]]) -> bool:
    board = Board(rules="japanese")
    return all(board.is_legal(*move) and board.play(*move) for move in moves)


def check(game: sgf.Game) -> None:
    """The last planes, beside a Board that is asked about each point."""
    board = game.board(rules="japanese")
    points = list(numpy.ndindex(19, 19))
    for planes, answer in [
        (game.positions(), board.__getitem__),
        (game.liberty_counts(), lambda point: len(board.liberties(*point))),
        (game.legal_masks(rules="japanese"), lambda point: board.is_legal(*point)),
    ]:
        require(planes[-1].ravel().tolist() == list(map(answer, points)), "planes")


def run() -> None:
    played = list(filter(is_japanese, real_games()))
    if not played:
        return
    games = []
    for moves in played:
        board = Board()
        board.replay(moves)
        games += sgf.loads(sgf.dumps(board))
        check(games[-1])
    calls = {
        "positions()": sgf.Game.positions,
        "liberty_counts()": sgf.Game.liberty_counts,
        'legal_masks(rules="japanese")': lambda game: game.legal_masks(rules="japanese"),
    }
    path, positions = input_file("real", played), sum(len(moves) + 1 for moves in played)
    measures = {
        name: lambda call=call: least_of_15(lambda: [len(call(g)) for g in games]) / positions
        for name, call in calls.items()
    }
    times = best(measures | {"yardstick": lambda: yardstick_move(path)}, 3)
    move = times.pop("yardstick")
    times["All three"] = sum(times.values())
    rows = [[name, f"{each * 1e9:.0f}", f"{each / move:.1f}"] for name, each in times.items()]
    table(
        f"Arrays of {len(games):,} real games", ["Call", "ns a position", "Yardstick moves"], rows
    )
