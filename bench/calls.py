"""Single calls from Python, beside other Python libraries, on legal 19x19 games."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pyspiel
import spooky_go
from sgfmill import boards

from ponnuki import Board

from harness import Point, best, cpu_seconds, legal_games, require, table

GAMES = 100
MIDDLE = 200


@dataclass
class Library:
    """How to call one library. Moves are converted to its form before the clock starts."""

    new: Callable[[], Any]
    convert: Callable[[int, Point], tuple[Any, ...]]
    stones: Callable[[Any], int]
    play: str
    undo: str | None
    copy: str
    legal_moves: str | None


SPIEL = pyspiel.load_game("go")
LIBRARIES = {
    "ponnuki": Library(
        lambda: Board(rules="japanese"),
        lambda number, point: point,
        lambda board: 361 - "".join(board.rows()).count("."),
        *("play", "undo", "copy", "legal_moves"),
    ),
    "spooky-go": Library(
        lambda: spooky_go.Game.with_options(19, 19, 6.5, 0, 1000, superko=False),
        lambda number, point: (spooky_go.Move.place(point[1], point[0]),),
        lambda game: sum(game.get_piece(*divmod(cell, 19)) is not None for cell in range(361)),
        *("make_move", "unmake_move", "clone", "legal_moves"),
    ),
    "open_spiel": Library(
        SPIEL.new_initial_state,
        lambda number, point: (point[0] * 19 + point[1],),
        lambda state: 361 - int(sum(state.observation_tensor(0)[2 * 361 : 3 * 361])),
        *("apply_action", None, "clone", "legal_actions"),
    ),
    "sgfmill": Library(
        lambda: boards.Board(19),
        lambda number, point: (*point, "bw"[number % 2]),
        lambda board: len(board.list_occupied_points()),
        *("play", None, "copy", None),
    ),
}


def play_through(library: Library, games: list[list[Any]], undo: bool = False) -> list[Any]:
    states = []
    for moves in games:
        states.append(library.new())
        play = getattr(states[-1], library.play)
        for move in moves:
            play(*move)
        if undo:
            take_back = getattr(states[-1], library.undo)
            for _ in moves:
                take_back()
    return states


def each_call(states: list[Any], method: str) -> float:
    calls = [getattr(state, method) for state in states] * 30

    def call_all() -> None:
        for call in calls:
            call()

    return cpu_seconds(call_all) / len(calls)


def measures(library: Library) -> dict[str, Callable[[], float]]:
    games = [[library.convert(*move) for move in enumerate(game)] for game in legal_games()[:GAMES]]
    middles = play_through(library, [moves[:MIDDLE] for moves in games])
    for state, moves in zip(play_through(library, games), legal_games(), strict=False):
        require(library.stones(state) == 400 - sum(map(sum, Board().replay(moves))), library.play)
    found = {
        "play": lambda: cpu_seconds(lambda: play_through(library, games)) / (GAMES * 400),
        "copy": lambda: each_call(middles, library.copy),
    }
    if library.undo:
        found["play and undo"] = lambda: (
            cpu_seconds(lambda: play_through(library, games, undo=True)) / (GAMES * 400)
        )
    if library.legal_moves:
        found["legal_moves"] = lambda: each_call(middles, library.legal_moves)
    return found


def run() -> None:
    available = {name: measures(library) for name, library in LIBRARIES.items()}
    rows = []
    for call in ("play", "play and undo", "copy", "legal_moves"):
        times = best({name: found[call] for name, found in available.items() if call in found}, 7)
        cells = [f"{times[name] * 1e6:.3g}" if name in times else "-" for name in LIBRARIES]
        rows.append([call, *cells, f"{times['spooky-go'] / times['ponnuki']:.1f}"])
    table("Calls (target: 3 times spooky-go)", ["µs a call", *LIBRARIES, "Times spooky-go"], rows)
