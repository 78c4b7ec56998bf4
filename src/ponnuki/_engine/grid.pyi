from typing import Final

__pyx_capi__: dict[str, object]
EMPTY: Final[int]
BLACK: Final[int]
WHITE: Final[int]
SIDE: Final[int]
PASS: Final[int]
CELL_BITS: Final[int]
CODE_BYTES: Final[int]
