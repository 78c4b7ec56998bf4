"""The two contest problems."""

from __future__ import annotations

from collections.abc import Iterable

from ponnuki._core import life
from ponnuki._core.board import Board
from ponnuki._core.moves import read_moves
from ponnuki._engine.grid import BLACK, EMPTY
from ponnuki._types import Buffer, Pair, Position, Removed


def count_captures(moves: Iterable[Pair] | Buffer) -> list[Removed]:
    """Return (black removed, white removed) for each move of a game on an empty 19x19 board.

    Moves are the statement's 1-based (row, col) pairs, or an (n, 2) integer array of them.
    Black plays first, suicide is legal and there is no ko rule.
    """
    return Board().replay(read_moves(moves, 1, EMPTY))


def max_kill(position: Position, *, attacker: int = BLACK) -> int:
    """Return the most stones that `attacker` can remove while the other side never moves."""
    return life.max_kill(position, attacker)


class FoxAndGo2:
    """The class that TopCoder's harness calls."""

    def maxKill(self, board: Position) -> int:
        """Return the most white stones that Black can remove."""
        return max_kill(board)
