from typing import TypeAlias, final

from ponnuki.errors import PonnukiError

# The shape, info, warnings, the moves' codes, the starts (see line.pxd) and the captures.
_Fields: TypeAlias = tuple[
    tuple[int, int],
    dict[str, str],
    tuple[str, ...],
    bytes,
    list[tuple[int, tuple[str, ...], int]],
    list[tuple[int, int]],
]

@final
class Scanner:
    def __new__(cls, data: bytes, codec: str | None, is_certain: bool) -> Scanner: ...
    def __iter__(self) -> Scanner: ...
    def __next__(self) -> tuple[_Fields | None, PonnukiError | None]: ...
