from typing import TypeAlias, final

from ponnuki.errors import PonnukiError

# The packed game (see mainline/replay.pxd), its info, its warnings and its own bytes.
_Fields: TypeAlias = tuple[
    tuple[tuple[int, int], bytes, bytes, bytes], dict[str, str], tuple[str, ...], bytes
]

@final
class Scanner:
    def __new__(cls, data: bytes, codec: str | None, lines: int) -> Scanner: ...
    def __iter__(self) -> Scanner: ...
    def __next__(self) -> tuple[_Fields | None, PonnukiError | None]: ...
    def last_line(self) -> int: ...
