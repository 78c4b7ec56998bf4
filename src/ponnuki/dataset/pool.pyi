from typing import final

from ponnuki._types import Array

_Arrays = dict[str, Array]

@final
class Pool:
    count: int
    def __new__(cls, rows: int, cols: int) -> Pool: ...
    def add(self, codes: bytes, planes: _Arrays, game: int, won: float, komi: float) -> None: ...
    def write(self, batch: _Arrays, at: int, order: Array, maps: Array, chosen: Array) -> None: ...
