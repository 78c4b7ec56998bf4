"""GTP coordinates: columns are letters without I, and rows count from the bottom."""

from __future__ import annotations

from ponnuki._core.arguments import checked_point, checked_shape
from ponnuki._types import Point
from ponnuki.errors import InputError
from ponnuki.wording import off_board, quote

COLUMN_LETTERS = "ABCDEFGHJKLMNOPQRST"


def to_gtp(point: Point | None, shape: int | tuple[int, int] = (19, 19)) -> str:
    """Name a (row, col) point as GTP does, such as "D4". None is "pass"."""
    rows, _ = checked_shape(shape)
    if point is None:
        return "pass"
    row, col = checked_point(point, shape)
    return f"{COLUMN_LETTERS[col]}{rows - row}"


def from_gtp(vertex: str, shape: int | tuple[int, int] = (19, 19)) -> Point | None:
    """Return the (row, col) of a GTP vertex such as "D4", in either case. "pass" is None."""
    rows, cols = checked_shape(shape)
    if not isinstance(vertex, str):
        raise TypeError(f"a GTP vertex is a string, not {type(vertex).__name__}")
    name = vertex.strip().upper()
    letter, number = name[:1], name[1:]
    if name == "PASS":
        return None
    if not (vertex.strip().isascii() and letter.isalpha() and number.isdigit() and len(number) < 9):
        raise InputError(f"{quote(vertex)} is not a GTP vertex: a letter and a number, like 'D4'")
    if letter == "I":
        raise InputError(f"{quote(vertex)}: there is no column I in GTP; H is followed by J")
    if letter not in COLUMN_LETTERS[:cols] or not 1 <= int(number) <= rows:
        raise InputError(
            f"{off_board(quote(vertex), (rows, cols))}, "
            f"which runs from A1 to {COLUMN_LETTERS[cols - 1]}{rows}"
        )
    return rows - int(number), COLUMN_LETTERS.index(letter)
