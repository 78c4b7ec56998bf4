"""The attributes of a Game that an earlier release pickled, in today's form."""

import struct
from typing import Any

from ponnuki._engine.grid import BLACK, CELL_BITS, WHITE
from ponnuki.sgf.scanner import Scanner


def upgraded(state: dict[str, Any]) -> dict[str, Any]:
    state = dict(state)
    if "_root" in state:
        _from_format_1(state)
    if "_starts" in state:
        _from_format_2(state)
    return state


def _from_format_1(state: dict[str, Any]) -> None:
    """It has the root node undecoded, and the setups in a dict."""
    root = b"(;%s)" % b"".join(b"%s[%s]" % pair for pair in state.pop("_root"))
    fields, _ = next(Scanner(root, "utf-8" if state.pop("_is_utf8") else None, 0))
    state.setdefault("info", fields[1] if fields else {})
    state.update(source=None, warnings=())
    state["_starts"] = [(n, rows.split("/"), turn) for n, (rows, turn) in state["_starts"].items()]


def _from_format_2(state: dict[str, Any]) -> None:
    """It has the setups as rows of text, and the captures as pairs."""
    state["_setups"] = b"".join(
        struct.pack("<IB", moves, turn) + bytes(map(".xo".index, "".join(rows)))
        for moves, rows, turn in state.pop("_starts")
    )
    codes = [
        (black | BLACK << CELL_BITS) if black else (white | WHITE << CELL_BITS) if white else 0
        for black, white in state["_captures"]
    ]
    state["_captures"] = struct.pack(f"<{len(codes)}H", *codes)
