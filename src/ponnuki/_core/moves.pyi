from typing import final

from ponnuki._types import Move

__pyx_capi__: dict[str, object]

@final
class Moves:
    def with_colors(self) -> list[Move]: ...
    @staticmethod
    def from_codes(packed: bytes) -> Moves: ...

def read_moves(source: object, base: int, color: int) -> Moves: ...
