"""Shorter games that keep the last move's surroundings.

Deleting one move flips the colors of all later ones, so moves go in black-white pairs, or
the two sides are thinned apart and woven together again.
"""

from collections.abc import Iterator

from ponnuki._engine.grid import BLACK, SIDE, WHITE
from ponnuki._types import Point
from ponnuki.board import Board
from ponnuki.contest.captures.weave import fill_gaps, spare_points, weave
from ponnuki.contest.points import POINTS, distance, neighbours

_SHORT = 60  # from here down, every pair of moves is tried


def reductions(moves: list[Point]) -> Iterator[list[Point]]:
    if len(moves) == 1:
        yield [(0, 0)]
        return
    yield moves[:1]
    yield from _without_history(moves)
    yield from _prefixes(moves)
    yield from _nearby_only(moves)
    yield from _without_blocks(moves)
    if len(moves) <= _SHORT:
        yield from _toward_the_corner(moves)
        yield from _without_pairs(moves)
        yield _gathered(moves)


def _without_history(moves: list[Point]) -> Iterator[list[Point]]:
    """Set up the stones that the last move meets: few of them, more, then all."""
    board = Board()
    board.replay(moves[:-1])
    mover, last = board.turn, moves[-1]
    chains = [sorted(board.chain(*point)) for point in neighbours(last)]
    everything = [stone for chain in chains for stone in chain]
    for stones in [*chains, everything, POINTS]:
        kept = sorted({near for stone in [*stones, last] for near in (stone, *neighbours(stone))})
        own = [point for point in kept if board[point] == mover]
        other = [point for point in kept if board[point] == BLACK + WHITE - mover]
        yield weave([*own, last], other)


def _prefixes(moves: list[Point]) -> Iterator[list[Point]]:
    """For a crash or a time-out, which name no move."""
    dropped = len(moves) // 2
    while dropped:
        yield moves[:-dropped]
        dropped //= 2


def _nearby_only(moves: list[Point]) -> Iterator[list[Point]]:
    for reach in (1, 2, 3, 4, 6):
        near = {point for point in POINTS if distance(point, moves[-1]) <= reach}
        yield from _rejoined([move if move in near else None for move in moves])


def _rejoined(moves: list[Point | None]) -> Iterator[list[Point]]:
    """Close the gaps and keep each move's side: in the same order, then as tightly as can be."""
    if moves[-1] is None:
        return
    ordered: list[Point | None] = []
    for move in moves:
        if move is None and ordered and ordered[-1] is None:
            ordered.pop()
        elif move or ordered:
            ordered.append(move)
    yield fill_gaps(ordered)
    own, other = ([move for move in moves[start::-2] if move][::-1] for start in (-1, -2))
    yield weave(own, other)


def _without_blocks(moves: list[Point]) -> Iterator[list[Point]]:
    length = len(moves) // 4 * 2
    while length:
        for start in range(0, len(moves) - length, length if length > 2 else 1):
            yield moves[:start] + moves[start + length :]
        length = length // 4 * 2


def _toward_the_corner(moves: list[Point]) -> Iterator[list[Point]]:
    """An edge can take the place of the stones that fall off it."""
    yield [(SIDE - 1 - row, col) for row, col in moves]
    yield [(row, SIDE - 1 - col) for row, col in moves]
    last_row, last_col = moves[-1]
    for up in sorted({0, *range(max(last_row - 2, 0), last_row + 1)}, reverse=True):
        for left in sorted({0, *range(max(last_col - 2, 0), last_col + 1)}, reverse=True):
            yield from _rejoined(
                [
                    (row - up, col - left) if row >= up and col >= left else None
                    for row, col in moves
                ]
            )


def _without_pairs(moves: list[Point]) -> Iterator[list[Point]]:
    for first in range(len(moves) - 1):
        yield moves[:first] + moves[first + 1 :]
    for gap in range(1, len(moves) - 1, 2):
        for first in range(len(moves) - 1 - gap):
            gone = (first, first + gap)
            yield from _rejoined([None if at in gone else move for at, move in enumerate(moves)])


def _gathered(moves: list[Point]) -> list[Point]:
    """Bring the waiting moves near the last move, so that the diagram is small."""
    touched = {near for move in moves for near in neighbours(move)}
    is_used = {move: move in touched or move == moves[-1] for move in moves}
    spare = spare_points([move for move in moves if is_used[move]])
    return [move if is_used[move] or not spare else spare.pop() for move in moves]
