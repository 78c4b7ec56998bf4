"""The public Board: the core, with NumPy export, pictures and pickling added."""

from __future__ import annotations

from binascii import crc32
from copy import deepcopy

from ponnuki import arrays, render
from ponnuki._core.board import BoardCore
from ponnuki._core.moves import Moves
from ponnuki.errors import InputError, PonnukiError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from numpy.typing import DTypeLike, NDArray
    from typing_extensions import Self

_PICKLE_VERSION = 1


class Board(BoardCore):
    """A Go board of up to 19x19, with rules and unlimited undo.

    `size` is n or (rows, cols). `rules` is "contest" (suicide and repetition allowed),
    "japanese", "chinese" or "tromp-taylor". A call that raises changes nothing.
    """

    __module__ = "ponnuki"
    __slots__ = ()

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
        now = self.copy()  # another thread may move between two reads
        arguments = f"{now.rows()!r}, turn={now.turn}, rules={now.rules!r}"
        return f"{type(self).__name__}.from_rows({arguments})"

    def __copy__(self) -> Self:
        twin = self.copy()
        if hasattr(self, "__dict__"):  # of a subclass
            vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        twin = memo[id(self)] = self.copy()
        if hasattr(self, "__dict__"):
            vars(twin).update(deepcopy(vars(self), memo))
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        rows, turn, moves = self._record()
        description = (self.rules, "/".join(rows), turn, moves)
        arguments = (type(self), _PICKLE_VERSION, *description, _checksum(*description))
        return _restore, arguments, getattr(self, "__dict__", None)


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
