"""The maxkill problem. An item is a board: its rows. The judge's inputs have one."""

import re
from collections.abc import Iterable, Iterator

from ponnuki._engine.grid import SIDE
from ponnuki._judge.maxkill import read_boards
from ponnuki.board import Board
from ponnuki.contest.maxkill.kinds import KINDS
from ponnuki.contest.maxkill.reductions import reductions
from ponnuki.contest.problem import Problem
from ponnuki.errors import InputError
from ponnuki.life import kill_plan
from ponnuki.wording import quote

Rows = list[str]


class MaxKill(Problem[Rows]):
    name = "maxkill"
    item_name = "board"
    numbers_per_answer = 1
    time_limit = 2.0
    sizes = range(2, SIDE + 1)
    default_size = SIDE
    longest_input = len(f"{SIDE}\n") + SIDE * (SIDE + 1)
    kinds = KINDS
    samples = tuple(
        [board.split("/")]
        for board in (
            ".../.o./...",
            "o./oo",
            ".o.o./o.o.o/.o.o./o.o.o/.o.o.",
            ".o.o./o.o.o/.o.o./o.o.o/.....",
            ".o.o.o.o.o./o.ooo.ooo.o/.o.......o./oo.......oo/.o...o...o./o...o.o...o/"
            ".o...o...o./oo.......oo/.o.......o./o.ooo.ooo.o/.o.o.o.o.o.",
            "ooooooooooo/o.........o/o...ooo...o/o...o.o...o/o...ooo...o/o....o....o/"
            "o....oooooo/o........../o.......ooo/o.......o.o/ooooooooooo",
        )
    )
    suite_sizes = (3, 4, 5, 5, 6, 7, 8, 10, 13, 16, 18, SIDE, SIDE, SIDE)
    stress_sizes = ((2, 4, 0.1), (4, 5, 0.3), (6, 9, 0.25), (10, 18, 0.15), (SIDE, SIDE, 0.2))
    small_enough = 5

    def write(self, items: list[Rows]) -> bytes:
        return "".join(f"{line}\n" for rows in items for line in (len(rows), *rows)).encode()

    def read(self, text: Iterable[bytes]) -> list[Rows]:
        return list(read_boards(text))

    def check_body(self, size: int, lines: list[str]) -> None:
        for number, line in enumerate(lines, 2):
            if len(line) != size or not re.fullmatch("[.o]*", line):
                raise InputError(
                    f"expected only {size} of '.' and 'o'; found {quote(line)}", number
                )
        if len(lines) == size and "." not in "".join(lines):
            raise InputError("the board has no empty point", 2)

    def size_of(self, items: list[Rows]) -> int:
        return len(items[0])

    def draw(self, items: list[Rows], index: int) -> str:
        return f"{Board.from_rows(items[index])}\n\n{kill_plan(items[index])}"

    def weight(self, items: list[Rows]) -> tuple[int, ...]:
        return len(items[0]), "".join(items[0]).count("o")

    def reductions(self, items: list[Rows]) -> Iterator[list[Rows]]:
        return ([rows] for rows in reductions(items[0]))


PROBLEM = MaxKill()
