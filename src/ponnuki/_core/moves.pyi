from typing import final

from ponnuki._types import Point

@final
class Moves:
    def __new__(cls, source: object = (), base: int = 0, array_only: bool = False) -> Moves: ...
    def with_colors(self) -> list[tuple[int, Point | None]]: ...
    @staticmethod
    def from_codes(packed: bytes) -> Moves: ...
