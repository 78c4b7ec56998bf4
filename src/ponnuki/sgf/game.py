"""The main line of one game, and its replay on a Board."""

from __future__ import annotations

import operator
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from ponnuki import arrays
from ponnuki._core.moves import Moves
from ponnuki._engine.grid import BLACK, SIDE, WHITE
from ponnuki._types import Point, Removed
from ponnuki.board import Board
from ponnuki.errors import IllegalMoveError, InputError, RangeError
from ponnuki.sgf import charsets
from ponnuki.sgf.scanner import Scanner

if TYPE_CHECKING:
    from numpy import uint8
    from numpy.typing import NDArray

_CODE_BYTES = 2
_SYMBOLS = ".xo"


class Game:
    """The main line of a game record, as load() and loads() return it.

    Moves are carried out as recorded, suicide and ko included. Setup stones that stand
    between two moves belong to the position after the first.
    """

    __module__ = "ponnuki.sgf"

    shape: tuple[int, int]
    _root: list[tuple[bytes, bytes]]
    _is_utf8: bool
    _codes: bytes
    # By the number of moves before it, a setup that changes something: its rows and turn.
    _starts: dict[int, tuple[str, int]]
    _captures: list[Removed]

    def __init__(self) -> None:
        raise TypeError("games come from ponnuki.sgf.load() and loads()")

    @classmethod
    def _from_scanner(cls, scanner: Scanner, is_utf8: bool) -> Game:
        """Replay the game at once, so that a Game is always one that can be replayed."""
        game = cls.__new__(cls)
        game.shape = scanner.rows, scanner.cols
        game._root, game._is_utf8, game._codes = scanner.root, is_utf8, bytes(scanner.moves)
        game._captures = []
        turn = game._first_mover()
        game._starts = {0: ("/".join(["." * scanner.cols] * scanner.rows), turn)}
        board = game._start(0, "contest")
        for done, colors, turn, line in scanner.setups:
            game._captures += game._advance(board, len(game._captures), done)
            changed = _set_up(board, colors, turn, line)
            if changed != board:
                board = changed
                game._starts[done] = "/".join(board.rows()), board.turn
        game._captures += game._advance(board, len(game._captures), game._length)
        return game

    @cached_property
    def info(self) -> dict[str, str]:
        """The properties of the root node as text, such as info["PB"] for Black's name."""
        return charsets.root_text(self._root, self._is_utf8)

    @cached_property
    def moves(self) -> list[tuple[int, Point | None]]:
        """A (color, point) pair for each move. The point of a pass is None."""
        return Moves.from_codes(self._codes).with_colors()

    def captures(self) -> list[Removed]:
        """Return (black removed, white removed) for each move; (0, 0) for a pass."""
        return self._captures.copy()

    def board(self, move: int | None = None, *, rules: str = "contest") -> Board:
        """Return the board after that many moves, by default all.

        A move that `rules` forbid is an error. Undo and ko reach back to the latest setup.
        """
        end = self._length if move is None else operator.index(move)
        if not 0 <= end <= self._length:
            raise RangeError(f"the game has positions after 0 to {self._length} moves only")
        for start, stop in pairwise([*(done for done in self._starts if done <= end), end]):
            board = self._start(start, rules)
            self._advance(board, start, stop)
        return board

    def positions(self) -> NDArray[uint8]:
        """Return every board(move) as a NumPy uint8 array of shape (moves + 1, rows, cols)."""
        colors = bytearray()
        for done in range(self._length + 1):
            if done in self._starts:
                board = self._start(done, "contest")
            colors += board._colors()
            self._advance(board, done, done + 1)
        return arrays.color_array(colors, (self._length + 1, *self.shape))

    def __repr__(self) -> str:
        return f"<ponnuki.sgf.Game: {self.shape[0]}x{self.shape[1]}, {self._length} moves>"

    @property
    def _length(self) -> int:
        return len(self._codes) // _CODE_BYTES

    def _first_mover(self) -> int:
        if self._codes:
            return Moves.from_codes(self._codes[:_CODE_BYTES]).with_colors()[0][0]
        return BLACK if self.info.get("HA", "").strip() in ("", "0", "1") else WHITE

    def _start(self, done: int, rules: str) -> Board:
        rows, turn = self._starts[done]
        return Board.from_rows(rows, turn=turn, rules=rules)

    def _advance(self, board: Board, start: int, end: int) -> list[Removed]:
        """Play moves `start` to `end`. An error counts moves from the start of the record."""
        try:
            return board.replay(
                Moves.from_codes(self._codes[_CODE_BYTES * start : _CODE_BYTES * end])
            )
        except IllegalMoveError as error:
            number = error.move_number + max(done for done in self._starts if done <= start)
            message = f"{self._spelling(number)} is {self._fault(error.reason)}"
            raise IllegalMoveError(message, error.reason, number) from None

    def _spelling(self, number: int) -> str:
        """A move that is not a pass, as the record has it."""
        color, point = self.moves[number - 1]
        letters = "".join(chr(ord("a") + index) for index in reversed(point or ()))
        return f"{'B' if color == BLACK else 'W'}[{letters}]"

    def _fault(self, reason: str) -> str:
        off_board = f"off the {self.shape[0]}x{self.shape[1]} board"
        return {"off-board": off_board, "occupied": "on an occupied point"}.get(reason, reason)


def _set_up(board: Board, colors: bytearray, turn: int, line: int) -> Board:
    """A new board: this one with a scanner's setup applied."""
    rows = [list(row) for row in board.rows()]
    for color, symbol in enumerate(_SYMBOLS):
        cell = -1
        while (cell := colors.find(color, cell + 1)) >= 0:
            row, col = divmod(cell, SIDE)
            if row >= len(rows) or col >= len(rows[0]):
                size = f"{len(rows)}x{len(rows[0])}"
                raise InputError(f"the setup point {row, col} is off the {size} board", line)
            rows[row][col] = symbol
    try:
        return Board.from_rows(["".join(row) for row in rows], turn=turn or board.turn)
    except InputError as error:
        raise InputError(f"after the setup, {error.args[0]}", line) from None
