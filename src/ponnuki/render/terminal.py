"""Diagrams as plain text."""

from __future__ import annotations

from ponnuki.wording import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ponnuki._types import Point
    from ponnuki.render.diagram import Diagram


def text(diagram: Diagram) -> str:
    """Draw with ASCII: '#' killed, '*' an empty point of an eye, a capital for pass-alive."""
    table = [diagram.col_labels] + [
        [_symbol(diagram, (row, col), stone) for col, stone in enumerate(stones)]
        for row, stones in enumerate(diagram.rows)
    ]
    labels = ["", *diagram.row_labels]
    margin = max(map(len, labels))
    width = 1 + max((len(cell) for cells in table for cell in cells), default=0)
    lines = [
        label.rjust(margin) + "".join(cell.rjust(width) for cell in cells)
        for label, cells in zip(labels, table, strict=True)
    ]
    return "\n".join([*lines, *map(printable, diagram.caption)])


def _symbol(diagram: Diagram, point: Point, stone: str) -> str:
    if point in diagram.moves:
        return diagram.moves[point]
    if point in diagram.killed:
        return "#"
    if point in diagram.eyes and stone == ".":
        return "*"
    return stone.upper() if point in diagram.alive else stone
