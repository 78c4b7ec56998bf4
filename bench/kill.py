"""The kill loop called from Python, in moves of the yardstick on random input."""

from collections.abc import Callable
from pathlib import Path

import numpy

from ponnuki import WHITE, Board, kill_plan, max_kill, max_kill_many, pass_alive

from corpus import judges_boards, last_positions
from harness import (
    MAXKILL,
    best,
    game,
    input_file,
    kept,
    least_of_15,
    require,
    table,
    yardstick_move,
)


def check(name: str, boards: list[list[str]]) -> None:
    """Play each plan on a Board, which shares no code with the loop."""
    for rows in boards:
        removed = Board.from_rows(rows, rules="japanese").replay(kill_plan(rows).moves, color=1)
        alive = "".join(rows).count("o") - sum(map(sum, removed))
        require(max_kill(rows) == sum(map(sum, removed)), name)
        require(len(pass_alive(rows, WHITE)) == alive, name)


def measure(name: str, rows: list[list[str]], path: Path) -> list[str]:
    check(name, rows)
    boards = [Board.from_rows(position) for position in rows]
    # The judge's boards are of many sizes, and an array holds one.
    shapes = {board.shape for board in boards}
    arrays = [numpy.array([board for board in boards if board.shape == shape]) for shape in shapes]
    total = sum(max_kill_many(array).sum() for array in arrays)
    require(total == sum(map(max_kill, rows)), name)

    def kill_many(positions: list[object]) -> None:
        for array in positions:
            max_kill_many(array)

    def kill(positions: list[object]) -> None:
        for position in positions:
            max_kill(position)

    def find_alive(positions: list[object]) -> None:
        for position in positions:
            pass_alive(position, WHITE)

    def each(call: Callable[[list[object]], None], positions: list[object]) -> Callable[[], float]:
        return lambda: least_of_15(lambda: call(positions)) / len(rows)

    measures = {
        "many": each(kill_many, arrays),
        "rows": each(kill, rows),
        "Board": each(kill, boards),
        "alive, rows": each(find_alive, rows),
        "yardstick": lambda: yardstick_move(path),
    }
    times = best(measures, 5)
    move = times.pop("yardstick")
    return [name, f"{move * 1e9:.1f}", *(f"{seconds / move:.0f}" for seconds in times.values())]


@kept
def generated(kind: str) -> list[list[str]]:
    """Enough different boards that the processor cannot learn their branches."""
    count = 2000 if kind == "random" else 300
    return [MAXKILL.generate(kind, 19, seed)[0] for seed in range(count)]


def run() -> None:
    kinds = {f"`{kind}`": generated(kind) for kind in MAXKILL.kinds}
    kinds = {"Real games' last": last_positions(), "The judge's": judges_boards()} | kinds
    path = input_file("uniform", [game()])
    rows = [measure(name, boards, path) for name, boards in kinds.items() if boards]
    head = ["Boards", "Y, ns", "`max_kill_many`, Y a board", "`max_kill`", "Given a `Board`"]
    table("The kill loop", [*head, "`pass_alive`"], rows)
