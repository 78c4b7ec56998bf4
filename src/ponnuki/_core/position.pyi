from ponnuki._types import Position

__pyx_capi__: dict[str, object]

def position_rows(position: Position) -> list[str]: ...
