"""The type aliases of the public API."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias


class HasRows(Protocol):
    """A Board, as the position reader sees it."""

    def rows(self) -> list[str]: ...


class HasBuffer(Protocol):
    def __buffer__(self, flags: int, /) -> memoryview: ...


class NumPyArray(Protocol):
    """Type checkers know these for buffers only from Python 3.12."""

    @property
    def __array_interface__(self) -> object: ...


Buffer: TypeAlias = HasBuffer | NumPyArray
Point: TypeAlias = tuple[int, int]
Pair: TypeAlias = Sequence[int]
Removed: TypeAlias = tuple[int, int]
Position: TypeAlias = HasRows | Sequence[str] | str
