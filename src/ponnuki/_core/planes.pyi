from ponnuki._core.board import Board
from ponnuki._types import Array

def fill_planes(
    board: Board,
    codes: bytes,
    colors: Array | None = None,
    liberties: Array | None = None,
    legal: Array | None = None,
) -> None: ...
