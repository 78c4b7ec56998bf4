from typing import Final

EMPTY: Final[int]
BLACK: Final[int]
WHITE: Final[int]
SIDE: Final[int]
