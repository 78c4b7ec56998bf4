"""The wording of a board's refusals. `base` is the number of the first row and column."""

from ponnuki.errors import IllegalMoveError
from ponnuki.wording import off_board

_Pair = tuple[int, int]


def illegal_move(
    reason: str, move_number: int, point: _Pair, base: int, shape: _Pair, rules: str
) -> IllegalMoveError:
    if reason == "off-board":
        message = point_off_board(point, base, shape)
    elif reason == "occupied":
        message = f"{_show(point)} is occupied"
    elif reason == "ko":
        message = f"{_show(point)} repeats a position, which the {rules} ko rule forbids"
    else:
        message = f"{_show(point)} is a suicide, which {rules} rules forbid"
    return IllegalMoveError(message, reason, move_number)


def point_off_board(point: _Pair, base: int, shape: _Pair) -> str:
    return f"{off_board(_show(point), shape)}: rows and columns here are {base}-based"


def _show(point: _Pair) -> str:
    """Python refuses to print an integer of thousands of digits."""
    numbers = [number.__index__() for number in point]
    return "({}, {})".format(*[n if abs(n) < 10**30 else "a huge number" for n in numbers])
