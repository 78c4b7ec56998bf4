"""The two contest problems."""

from __future__ import annotations

from collections.abc import Iterable

from ponnuki._core import life
from ponnuki._core.board import Board
from ponnuki._core.moves import read_moves
from ponnuki._engine.grid import BLACK, EMPTY
from ponnuki._types import Array, Buffer, Pair, Position, Removed


def count_captures(moves: Iterable[Pair] | Buffer) -> list[Removed]:
    """Return (black removed, white removed) for each move of a game on an empty 19x19 board.

    Moves are the statement's 1-based (row, col) pairs, or an (n, 2) integer array of them.
    Black plays first, suicide is legal and there is no ko rule.
    """
    return Board().replay(read_moves(moves, 1, EMPTY))


def max_kill(position: Position, *, attacker: int = BLACK) -> int:
    """Return the most stones that `attacker` can remove while the other side never moves."""
    return life.max_kill(position, attacker)


def replay_many(
    moves: Buffer,
    starts: Iterable[int] | Buffer,
    *,
    size: int | tuple[int, int] = 19,
    rules: str = "contest",
    out: Buffer | None = None,
    threads: int = 1,
) -> Array:
    """Return (black removed, white removed) for each move of many games, as an int16 array.

    `moves` is the games' moves joined, as Board.replay_array takes them. `starts` is where each
    game begins, and last len(moves). Each starts on an empty board, with Black. The counts go
    into `out`, if it is given. A refused move's error has its `game`, counted from 1.
    """
    from ponnuki._core import many_games  # with its thread pool, it would slow a contest harness

    return many_games.replay_many(moves, starts, size, rules, out, threads)


def max_kill_many(positions: Buffer, *, attacker: int = BLACK, threads: int = 1) -> Array:
    """Return max_kill for each of an (n, rows, cols) integer array of colors, as an int16 array."""
    from ponnuki._core import many_positions

    return many_positions.max_kill_many(positions, attacker, threads)


class FoxAndGo2:
    """The class that TopCoder's harness calls."""

    def maxKill(self, board: Position) -> int:
        """Return the most white stones that Black can remove."""
        return max_kill(board)
