"""The kill loop called from Python, in moves of the yardstick on random input."""

from collections.abc import Callable
from pathlib import Path

from ponnuki import WHITE, Board, kill_plan, max_kill, pass_alive

from corpus import judges_boards, last_positions
from harness import MAXKILL, best, game, input_file, least_of_15, require, table, yardstick_move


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

    def kill(positions: list[object]) -> None:
        for position in positions:
            max_kill(position)

    def find_alive(positions: list[object]) -> None:
        for position in positions:
            pass_alive(position, WHITE)

    def each(call: Callable[[list[object]], None], positions: list[object]) -> Callable[[], float]:
        return lambda: least_of_15(lambda: call(positions)) / len(positions)

    measures = {
        "rows": each(kill, rows),
        "Board": each(kill, boards),
        "alive, rows": each(find_alive, rows),
        "alive, Board": each(find_alive, boards),
        "yardstick": lambda: yardstick_move(path),
    }
    times = best(measures, 8)
    move = times.pop("yardstick")
    return [name, f"{times['rows'] / move:.0f}", *(f"{t * 1e6:.2f}" for t in times.values())]


def run() -> None:
    # Enough different boards that the processor cannot learn their branches.
    kinds = {
        kind: [MAXKILL.generate(kind, 19, seed)[0] for seed in range(count)]
        for kind, count in (dict.fromkeys(MAXKILL.kinds, 300) | {"random": 2000}).items()
    }
    kinds |= {"the judge's": judges_boards(), "real games' last": last_positions()}
    path = input_file("uniform", [game()])
    rows = [measure(name, boards, path) for name, boards in kinds.items() if boards]
    head = ["Boards", "max_kill, yardstick moves", "µs", "Given a Board"]
    table("max_kill and pass_alive", [*head, "pass_alive, µs", "Given a Board"], rows)
