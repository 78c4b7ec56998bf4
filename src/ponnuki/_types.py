"""The type aliases of the public API. Imported for type checking only."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias


class HasRows(Protocol):
    """A Board, as the position reader sees it."""

    def rows(self) -> list[str]: ...


Point: TypeAlias = tuple[int, int]
Pair: TypeAlias = Sequence[int]
Removed: TypeAlias = tuple[int, int]
Position: TypeAlias = HasRows | Sequence[str] | str
