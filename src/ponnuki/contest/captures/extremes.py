"""The boundary cases: fixed games with the least and the most of everything."""

from collections.abc import Iterator
from itertools import cycle, islice

from ponnuki._engine.grid import BLACK, SIDE, WHITE
from ponnuki._types import Point
from ponnuki.board import Board
from ponnuki.contest.points import CORNERS, POINTS, neighbours, spiral

_HOLE = (0, 0)


def extremes(most_moves: int) -> Iterator[tuple[str, list[Point]]]:
    """Each game and its name, shortest first."""
    yield "first-point", [POINTS[0]]
    yield "last-point", [POINTS[-1]]
    yield "corners", _corners()
    orders = {
        "rows": POINTS,
        "checkerboard": sorted(POINTS, key=lambda point: sum(point) % 2),
        "stripes": sorted(POINTS, key=lambda point: point[1] > 0 and point[0] % 2),
        "spiral": list(dict.fromkeys(spiral(SIDE) + POINTS)),
    }
    for name, order in orders.items():
        yield f"black-{name}", _whole_board(BLACK, order)
    yield "white-rows", _whole_board(WHITE, POINTS)
    yield "black-suicide", _greatest_suicide(BLACK)
    yield "white-suicide", _greatest_suicide(WHITE)
    yield "refilled", list(islice(_refilled(), most_moves))


def _corners() -> list[Point]:
    """In each corner, a lone stone is captured and then played again as a suicide."""
    moves = []
    for corner in CORNERS:
        first, second = neighbours(corner)
        moves += [first, corner, second, corner]
    return moves


def _fill(board: Board, filler: int, order: list[Point]) -> list[Point]:
    """Play until `filler` has every point of `order`. The other side plays suicides at _HOLE."""
    moves = []
    todo = list(dict.fromkeys([*neighbours(_HOLE), *order]))
    todo.remove(_HOLE)
    while empty := [point for point in todo if not board[point]]:
        if board.turn == filler:
            moves.append(empty[0])
        else:
            moves.append(empty[1] if board[_HOLE] else _HOLE)
        board.play(*moves[-1])
    return moves


def _whole_board(filler: int, order: list[Point]) -> list[Point]:
    """The largest chain and the largest capture: every point but one."""
    return [*_fill(Board(), filler, order), _HOLE]


def _greatest_suicide(filler: int) -> list[Point]:
    """The other side makes an eye in the far corner, and `filler` plays its own last liberty."""
    eye = POINTS[-1]
    first, second = neighbours(eye)
    order = [point for point in POINTS if point not in (eye, first, second)]
    *moves, _, last = _fill(Board(), filler, order)
    return [*moves, first, last, second, _HOLE]


def _refilled() -> Iterator[Point]:
    """Black fills the board and loses it, again and again."""
    board = Board()
    board.play(*_HOLE, WHITE)  # as each round leaves it
    yield from _whole_board(BLACK, POINTS)
    yield from cycle([*_fill(board, BLACK, POINTS), _HOLE])
