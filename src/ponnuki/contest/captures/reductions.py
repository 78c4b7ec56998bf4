"""Shorter games that keep the last move's surroundings.

Deleting one move flips the colors of all later ones, so moves go in black-white pairs, or
waiting moves on far points fill the gaps: the game has no passes.
"""

from collections.abc import Iterator
from itertools import chain, zip_longest

from ponnuki._engine.grid import BLACK, SIDE, WHITE
from ponnuki._types import Point
from ponnuki.board import Board
from ponnuki.contest.points import POINTS, distance, neighbours

_SHORT = 60  # moves, in a game that is worth tidying


def reductions(moves: list[Point]) -> Iterator[list[Point]]:
    if len(moves) == 1:
        yield [(0, 0)]
        return
    yield moves[:1]
    yield from _without_history(moves)
    yield from _prefixes(moves)
    yield from _without_blocks(moves)
    if len(moves) <= _SHORT:
        yield from _toward_the_corner(moves)
        yield _gathered(moves)


def _without_history(moves: list[Point]) -> Iterator[list[Point]]:
    """Only set up the stones before the last move: one chain beside it, those, or all."""
    board = Board()
    board.replay(moves[:-1])
    mover, last = board.turn, moves[-1]
    chains = [sorted(board.chain(*point)) for point in neighbours(last)]
    everything = [stone for stones in chains for stone in stones]
    for stones in [*chains, everything, POINTS]:
        kept = sorted({near for stone in [*stones, last] for near in (stone, *neighbours(stone))})
        own = [point for point in kept if board[point] == mover]
        other = [point for point in kept if board[point] == BLACK + WHITE - mover]
        yield _alternate([*own, last], other)


def _prefixes(moves: list[Point]) -> Iterator[list[Point]]:
    """For a crash or a time-out, which name no move."""
    dropped = len(moves) // 2
    while dropped:
        yield moves[:-dropped]
        dropped //= 2


def _without_blocks(moves: list[Point]) -> Iterator[list[Point]]:
    length = len(moves) // 4 * 2
    while length:
        for start in range(0, len(moves) - length, length if length > 2 else 1):
            yield moves[:start] + moves[start + length :]
        length = length // 4 * 2


def _toward_the_corner(moves: list[Point]) -> Iterator[list[Point]]:
    """Move the game to the top left, where the edge replaces the stones that fall off it."""
    yield [(SIDE - 1 - row, col) for row, col in moves]
    yield [(row, SIDE - 1 - col) for row, col in moves]
    last_row, last_col = moves[-1]
    for up in sorted({0, *range(max(last_row - 2, 0), last_row + 1)}, reverse=True):
        for left in sorted({0, *range(max(last_col - 2, 0), last_col + 1)}, reverse=True):
            shifted = [(row - up, col - left) for row, col in moves]
            own, other = ([p for p in shifted[end::-2] if min(p) >= 0] for end in (-1, -2))
            yield _alternate(own[::-1], other[::-1])


def _gathered(moves: list[Point]) -> list[Point]:
    """Bring the waiting moves near the last move, so that the diagram is small."""
    touched = {near for move in moves for near in neighbours(move)}
    is_used = {move: move in touched or move == moves[-1] for move in moves}
    spare = _spare_points([move for move in moves if is_used[move]])
    return [move if is_used[move] or not spare else spare.pop() for move in moves]


def _alternate(own: list[Point], other: list[Point]) -> list[Point]:
    """The two sides' moves in turn, ending with the last of `own`. Whoever starts is Black.

    The side with too few begins with waiting moves. The result is empty if there is no room.
    """
    backwards = [*chain.from_iterable(zip_longest(reversed(own), reversed(other)))]
    if backwards[-1] is None:
        backwards.pop()
    spare = iter(_spare_points([*other, *own]))
    moves = [move or next(spare, None) for move in reversed(backwards)]
    return [] if None in moves else [move for move in moves if move]


def _spare_points(used: list[Point]) -> list[Point]:
    """Points that touch neither each other nor `used`. The farthest from used[-1] is first."""
    taken = {near for point in set(used) for near in (point, *neighbours(point))}
    lattice = [(row, col) for row, col in POINTS if row % 2 == col % 2 == 0]
    lattice.sort(key=lambda point: -distance(point, used[-1]))
    return [point for point in lattice if point not in taken]
