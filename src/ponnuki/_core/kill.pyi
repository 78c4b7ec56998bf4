from ponnuki._types import Position

__pyx_capi__: dict[str, object]

def max_kill(position: Position, attacker: int) -> int: ...
