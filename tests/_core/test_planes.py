import numpy
import pytest

from ponnuki import RULES, Board, IllegalMoveError
from ponnuki._core.board import record
from ponnuki._core.planes import fill_planes

import oracle
from support import random_game


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("shape", "length"), [((3, 4), 200), ((2, 19), 120), ((19, 1), 60)])
def test_every_plane_of_a_game_beside_the_oracle(rules, shape, length):
    game, moves, _ = random_game(length, length, shape, rules)
    board = Board(shape, rules=rules)
    board.replay(moves)
    colors, liberties, legal = numpy.full((3, length + 1, *shape), 9, numpy.uint8)
    fill_planes(Board(shape, rules=rules), record(board)[2], colors, liberties, legal)
    for index in reversed(range(length + 1)):
        assert colors[index].tolist() == [[".xo".index(c) for c in row] for row in game.rows]
        assert liberties[index].tolist() == oracle.liberty_counts(game.rows)
        assert legal[index].ravel().tolist() == list(map(game.allows, oracle.points(game.rows)))
        game.history.pop()


def test_a_full_board_beside_the_oracle():
    game, moves, _ = random_game(6, 420, rules="japanese")
    board = Board(rules="japanese")
    board.replay(moves)
    assert board.liberty_counts().tolist() == oracle.liberty_counts(game.rows)
    assert board.legal_mask().ravel().tolist() == list(map(game.allows, oracle.points(game.rows)))
    assert board.area() == (oracle.area(game.rows, "x"), oracle.area(game.rows, "o"))
    assert (board.legal_mask().dtype, board.liberty_counts().dtype) == (bool, numpy.uint8)


def test_a_refused_move_is_named():
    board = Board((1, 2))
    board.replay([(0, 0), None, (0, 1)])
    with pytest.raises(IllegalMoveError, match=r"move 3: \(0, 1\) is a suicide"):
        fill_planes(Board((1, 2), rules="aga"), record(board)[2])
