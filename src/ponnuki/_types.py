"""The type aliases of the public API.

They exist at run time, for typing.get_type_hints, but do not import `typing`, which would
take longer than most calls of a contest harness.
"""

from __future__ import annotations

from collections.abc import Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol, TypeAlias

    from numpy.typing import NDArray
else:
    Protocol = object


class HasRows(Protocol):
    """A Board, or anything else that can list its rows."""

    def rows(self) -> list[str]: ...


class HasBuffer(Protocol):
    def __buffer__(self, flags: int, /) -> memoryview: ...


class NumPyArray(Protocol):
    """Type checkers know these for buffers only from Python 3.12."""

    @property
    def __array_interface__(self) -> object: ...


if TYPE_CHECKING:
    Array: TypeAlias = NDArray[Any]
else:
    Array = NumPyArray

Buffer: TypeAlias = HasBuffer | NumPyArray
Point: TypeAlias = tuple[int, int]
Pair: TypeAlias = Sequence[int]
Move: TypeAlias = tuple[int, Point | None]
Removed: TypeAlias = tuple[int, int]
Position: TypeAlias = HasRows | Sequence[str] | str | Buffer
