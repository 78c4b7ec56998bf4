"""The boundary cases: boards with the least and the most of everything, in every orientation."""

from collections.abc import Callable, Iterator
from itertools import product

from ponnuki.contest.points import oriented, spiral

# Found by simulated annealing: its chains fall in 149 rounds, each made possible by the last.
_LONGEST_SERIES = """
o.ooo.ooo.ooo.ooo.o .o.o.o.o.o.o.o.o.o. o.o.o.o.o.o.o.o.o.o .o.o.o.o.o.o.o.o.o. o.o.o.o.o.o.o.o.o..
oo.o.o.o.o.o.o.o.oo o.o.o.o.o.o.o.o.o.o .o.o.o.o.o.o.o.o.o. o.o.o.o.o.o.o.o.o.. oo.o.o.o.o.o.o.o.oo
o.o.o.o.o.o.o.o.o.o .o.o.o.o.o.o.o.o.o. o.o.o.o.o.o.o.o.o.. oo.o.o.o.o.o.o.o.o. o.o.o.o.o.o.o.o.o.o
.o.o.o.o.o.o.o.o.oo o.o.o.o.o.o.o.o.o.. oo.o.o..oo.o.o.o.o. ..o.o.....o.o...o.o
""".split()  # noqa: SIM905


def extremes(sides: range) -> Iterator[tuple[str, list[str]]]:
    """Each board and its name, at the least side and then at the greatest."""
    seen = []
    for side, turn in product((sides[0], sides[-1]), range(8)):
        for name, is_stone in _patterns(side).items():
            rows = ["".join(".o"[is_stone(r, c)] for c in range(side)) for r in range(side)]
            if (rows := oriented(rows, turn)) not in seen and "." in "".join(rows):
                seen.append(rows)
                yield name + f"-turn{turn}" * (turn > 0), rows


def _patterns(side: int) -> dict[str, Callable[[int, int], bool]]:
    last, middle, path = side - 1, side // 2, set(spiral(side))

    def on_edge(row: int, col: int) -> bool:
        return row in (0, last) or col in (0, last)

    def around_eyes(row: int, col: int) -> bool:
        return row % 3 == 1 or col == 0 or (row % 3 == 0) == (col % 2 == 0)

    return {
        "empty": lambda r, c: False,
        "one-stone": lambda r, c: r == c == middle,
        "corner-stone": lambda r, c: r == c == 0,
        "one-hole": lambda r, c: not r == c == middle,
        "corner-hole": lambda r, c: not r == c == 0,
        "checkerboard": lambda r, c: (r + c) % 2 == 0,
        "odd-checkerboard": lambda r, c: (r + c) % 2 == 1,
        "open-checkerboard": lambda r, c: (r + c) % 2 == 0 and r < last,
        "most-kills": lambda r, c: (r + c) % 2 == 0 and (r, c) not in ((11, 9), (15, 11), (16, 8)),
        "most-rounds": lambda r, c: _LONGEST_SERIES[r][c] == "o",
        "most-eyes": around_eyes,
        "most-chains-in-a-region": lambda r, c: not around_eyes(r, c),
        "most-liberties": lambda r, c: r % 3 == 1 or (c % 3 == 1 and r == last - 1) or c == 1,
        "spiral": lambda r, c: (r, c) in path,
        "stripes": lambda r, c: r % 2 == 0,
        "upright-stripes": lambda r, c: c % 2 == 1,
        "frame": on_edge,
        # The largest chain that lives.
        "two-holes": lambda r, c: (r, c) not in ((0, 0), (last, last)),
        # Groups that die and live beside a region of nearly the whole board.
        "one-eye": lambda r, c: r < 2 and c < 2 and (r, c) != (0, 0),
        "two-eyes": lambda r, c: r < 2 and c < 4 and (r, c) not in ((0, 0), (0, 2)),
        # A comb that lives by one point and one eye of over half the board.
        "great-eye": lambda r, c: (
            (r, c) != (0, 0) and (on_edge(r, c) or (c % 3 == 0 and r < last - 1))
        ),
    }
