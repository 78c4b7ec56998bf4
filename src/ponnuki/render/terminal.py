"""Diagrams as plain text."""

from collections.abc import Iterable

from ponnuki._types import Point
from ponnuki.render.diagram import Diagram
from ponnuki.wording import printable


def text(diagram: Diagram, *, crop: bool = False) -> str:
    """Draw with ASCII: '#' killed, '*' an empty point of an eye, a capital for pass-alive.

    `crop` keeps only the part in use and one line around it, so that a stone at the border of
    the drawing is on the edge of the board.
    """
    symbols = [
        [_symbol(diagram, (row, col), stone) for col, stone in enumerate(stones)]
        for row, stones in enumerate(diagram.rows)
    ]
    rows = _in_use(symbols) if crop else slice(None)
    cols = _in_use(zip(*symbols, strict=True)) if crop else slice(None)
    table = [cells[cols] for cells in [diagram.col_labels, *symbols[rows]]]
    labels = ["", *diagram.row_labels[rows]]
    margin = max(map(len, labels))
    width = 1 + max((len(cell) for cells in table for cell in cells), default=0)
    lines = [
        label.rjust(margin) + "".join(cell.rjust(width) for cell in cells)
        for label, cells in zip(labels, table, strict=True)
    ]
    return "\n".join([*lines, *map(printable, diagram.caption)])


def _in_use(lines: Iterable[Iterable[str]]) -> slice:
    used = [index for index, line in enumerate(lines) if set(line) != {"."}]
    return slice(max(used[0] - 1, 0), used[-1] + 2) if used else slice(None)


def _symbol(diagram: Diagram, point: Point, stone: str) -> str:
    if point in diagram.moves:
        return diagram.moves[point]
    if point in diagram.killed:
        return "#"
    if point in diagram.eyes and stone == ".":
        return "*"
    return stone.upper() if point in diagram.alive else stone
