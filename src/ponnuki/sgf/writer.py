"""From a board to SGF."""

import re
from collections.abc import Mapping

from ponnuki._core.board import record
from ponnuki._core.results import moves_of
from ponnuki._engine.grid import BLACK
from ponnuki._types import Point
from ponnuki.board import Board
from ponnuki.errors import InputError
from ponnuki.wording import quote

# FF[4] fixes the names "AGA", "Japanese" and "NZ".
_RULE_NAMES = {
    "japanese": "Japanese",
    "chinese": "Chinese",
    "tromp-taylor": "Tromp-Taylor",
    "aga": "AGA",
    "new-zealand": "NZ",
}
_RESERVED = frozenset(["B", "W", "AB", "AW", "AE", "PL", "SZ", "GM", "FF", "CA"])
_NAME = re.compile("[A-Z]{1,8}")  # readers refuse longer ones
# A '[' need not be escaped, but it can make a text look like a value that has lost its ']'.
_TO_ESCAPE = re.compile(r"[\\\[\]]")
_MOVES_PER_LINE = 12


def dumps(board: Board, info: Mapping[str, str] | None = None) -> str:
    """Return the board's start and moves as an FF[4] record, to be saved as UTF-8.

    `info` adds text properties to the root, such as {"PB": "Ann", "KM": "6.5"}.
    """
    if not isinstance(board, Board):
        raise TypeError(f"dumps writes a Board, not {type(board).__name__}")
    if info is not None and not isinstance(info, Mapping):
        raise TypeError(f"`info` is a mapping, not {type(info).__name__}")
    rows, turn, codes = record(board)
    texts = {"RU": _RULE_NAMES[board.rules]} if board.rules in _RULE_NAMES else {}
    texts.update(info or {})
    height, width = len(rows), len(rows[0])
    size = width if width == height else f"{width}:{height}"
    root = f"FF[4]GM[1]CA[UTF-8]SZ[{size}]" + "".join(_property(*item) for item in texts.items())
    setup = _stones("AB", rows, "x") + _stones("AW", rows, "o")
    moves = moves_of(codes)
    # Without PL, readers take the turn from the first move, or else from HA.
    if setup or turn != BLACK or "HA" in texts or (moves and moves[0][0] != turn):
        setup += f"PL[{_side(turn)}]"
    lines = [
        "".join(f";{move_text(*move)}" for move in moves[start : start + _MOVES_PER_LINE])
        for start in range(0, len(moves), _MOVES_PER_LINE)
    ]
    return "\n".join([f"(;{root}{setup}", *lines]) + ")\n"


def move_text(color: int, point: Point | None) -> str:
    """A move as a property, such as "B[pd]"."""
    return f"{_side(color)}[{_letters(*point) if point else ''}]"


def _side(color: int) -> str:
    return "B" if color == BLACK else "W"


def _letters(row: int, col: int) -> str:
    return chr(ord("a") + col) + chr(ord("a") + row)


def _stones(name: str, rows: list[str], symbol: str) -> str:
    values = "".join(
        f"[{_letters(row, col)}]"
        for row, cells in enumerate(rows)
        for col, cell in enumerate(cells)
        if cell == symbol
    )
    return values and name + values


def _property(name: str, text: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a key of `info` is a str, not {type(name).__name__}")
    if not _NAME.fullmatch(name):
        raise InputError(f"{quote(name)} is not a property name: that is 1 to 8 capital letters")
    if name in _RESERVED:
        raise InputError(f"`info` may not have {name}: it would change the game or how it is read")
    if not isinstance(text, str):
        raise TypeError(f"info[{name!r}] must be a str, not {type(text).__name__}")
    if re.search("[\ud800-\udfff]", text):
        raise InputError(f"info[{name!r}] has a lone surrogate, which UTF-8 cannot hold")
    return name + "[" + _TO_ESCAPE.sub(r"\\\g<0>", text) + "]"
