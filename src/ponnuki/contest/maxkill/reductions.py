"""Smaller boards, and boards with fewer stones."""

from collections.abc import Collection, Iterator

from ponnuki._types import Point
from ponnuki.board import Board
from ponnuki.contest.points import marked


def reductions(rows: list[str]) -> Iterator[list[str]]:
    side = len(rows)
    for smaller in range(2, side):
        for top in (0, side - smaller):
            for left in (0, side - smaller):
                yield [row[left : left + smaller] for row in rows[top : top + smaller]]
    board, stones = Board.from_rows(rows), marked(rows, "o")
    for chain in dict.fromkeys(board.chain(*stone) for stone in stones):
        yield _without(rows, chain)
    for shift in range(side):
        for gone in range(side):
            col = (gone + shift) % side
            yield [row[:col] + row[col + 1 :] for row in rows[:gone] + rows[gone + 1 :]]
    for stone in stones:
        yield _without(rows, [stone])


def _without(rows: list[str], stones: Collection[Point]) -> list[str]:
    return [
        "".join("." if (row, col) in stones else cell for col, cell in enumerate(cells))
        for row, cells in enumerate(rows)
    ]
