from typing import final

from typing_extensions import Buffer

@final
class Moves:
    def __new__(cls, source: object = (), base: int = 0) -> Moves: ...
    @staticmethod
    def from_codes(packed: Buffer) -> Moves: ...
