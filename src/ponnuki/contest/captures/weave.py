"""Makes alternating moves out of stones of given colors. There are no passes to help."""

from itertools import chain, zip_longest

from ponnuki._types import Point
from ponnuki.contest.points import POINTS, distance, neighbours


def spare_points(used: list[Point]) -> list[Point]:
    """Points for waiting moves: apart from each other and from `used`, farthest from its last
    first."""
    taken = {near for point in set(used) for near in (point, *neighbours(point))}
    lattice = [(row, col) for row, col in POINTS if row % 2 == col % 2 == 0]
    lattice.sort(key=lambda point: -distance(point, used[-1]))
    return [point for point in lattice if point not in taken]


def weave(own: list[Point], other: list[Point]) -> list[Point]:
    """Alternate two sides' moves so that the last of `own` is the last of all.

    The side with too few begins with waiting moves. The result is empty if there is no room
    for those. Whoever moves first is Black.
    """
    backwards = [*chain.from_iterable(zip_longest(reversed(own), reversed(other)))]
    if backwards[-1] is None:
        backwards.pop()
    return fill_gaps(backwards[::-1])


def fill_gaps(moves: list[Point | None]) -> list[Point]:
    """Replace each None with a waiting move. The result is empty if there is no room."""
    spare = iter(spare_points([move for move in moves if move]))
    filled = [move or next(spare, None) for move in moves]
    return [] if None in filled else [move for move in filled if move]
