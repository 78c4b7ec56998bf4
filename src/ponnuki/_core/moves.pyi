from typing import final

__pyx_capi__: dict[str, object]

@final
class Moves: ...

def read_moves(source: object, base: int, color: int) -> Moves: ...
