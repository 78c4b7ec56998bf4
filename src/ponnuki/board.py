"""The public Board: the core, with arrays, pictures and pickling added."""

from __future__ import annotations

import sys
from binascii import crc32

from ponnuki import arrays, render
from ponnuki._core.board import BoardCore
from ponnuki._core.moves import Moves
from ponnuki.errors import InputError, PonnukiError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar, overload

    from numpy import int16
    from numpy.typing import DTypeLike, NDArray
    from typing_extensions import Self

    from ponnuki._types import Buffer

    _Out = TypeVar("_Out", bound=Buffer)

_PICKLE_VERSION = 1
_NATIVE_ORDER = "@=<" if sys.byteorder == "little" else "@=>!"


class Board(BoardCore):
    """A Go board of up to 19x19, with rules and unlimited undo.

    `size` is n or (rows, cols). `rules` is "contest" (suicide and repetition allowed),
    "japanese", "chinese" or "tromp-taylor". A call that raises changes nothing.
    """

    __module__ = "ponnuki"
    __slots__ = ()

    if TYPE_CHECKING:

        @overload
        def replay_array(self, moves: Buffer, out: None = None) -> NDArray[int16]: ...
        @overload
        def replay_array(self, moves: Buffer, out: _Out) -> _Out: ...

    def replay_array(self, moves: Buffer, out: Buffer | None = None) -> Buffer:
        """Play an (n, 2) integer array of moves, in which (-1, -1) is a pass.

        Return (black, white) removed by each: in `out`, a writable int16 buffer of the same
        shape, or else in a new NumPy array. A long replay lets other threads run.
        """
        batch = Moves(moves, 0, True)
        if out is None:
            removed = arrays.empty_pairs(len(batch))
            self._replay_into_new(batch, removed)
            return removed
        self._replay_into(batch, _writable_pairs(out))
        return out

    def svg(self) -> str:
        """The board as an SVG picture."""
        return render.svg(render.Diagram(self.rows()))

    _repr_svg_ = svg

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise PonnukiError("an array of a board is always a snapshot, so it needs a copy")
        colors = arrays.color_array(bytearray(self._colors()), self.shape)
        return colors if dtype is None else colors.astype(dtype)

    def __str__(self) -> str:
        return render.text(render.Diagram(self.rows()))

    def __repr__(self) -> str:
        name = type(self).__name__
        return f"{name}.from_rows({self.rows()!r}, turn={self.turn}, rules={self.rules!r})"

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        rows, turn, moves = self._record()
        description = (self.rules, "/".join(rows), turn, moves)
        arguments = (type(self), _PICKLE_VERSION, *description, _checksum(*description))
        return _restore, arguments, getattr(self, "__dict__", None)


def _writable_pairs(out: Any) -> memoryview:
    try:
        view = memoryview(out)
    except (TypeError, ValueError):
        raise TypeError(f"`out` must be an array of int16, not {type(out).__name__}") from None
    if view.readonly or view.format.lstrip(_NATIVE_ORDER) != "h":
        raise TypeError("`out` must be a writable array of int16")
    if view.ndim != 2:
        raise InputError(f"`out` must have shape (n, 2), not {view.shape}")
    return view


def _checksum(rules: str, rows: str, turn: int, moves: bytes) -> int:
    return crc32(moves, crc32(f"{rules} {rows} {turn}".encode()))


def _restore(cls: type[Board], version: int, *fields: Any) -> Board:
    """Unpickle by playing the game again. Stored pickles name this function: never move it."""
    if type(version) is not int or version != _PICKLE_VERSION:
        raise InputError("the pickled Board is damaged, or from a later release of ponnuki")
    try:
        rules, rows, turn, moves, checksum = fields
        if checksum != _checksum(rules, rows, turn, moves):
            raise InputError("its checksum is wrong")
        board = cls.from_rows(rows, turn=turn, rules=rules)
        board.replay(Moves.from_codes(moves))
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(f"the pickled Board is damaged: {error}") from None
    return board
