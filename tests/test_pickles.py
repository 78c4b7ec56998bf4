import copy
import pickle
import random

import pytest

from ponnuki import Board, InputError
from ponnuki.board import _checksum

from support import ROOT

STORED = (ROOT / "tests/data/board-v1.pickle").read_bytes()


class Named(Board):
    pass


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_subclass_keeps_its_type_and_attributes(protocol):
    board = Named(3)
    board.name = "three"
    board.play(1, 1)
    twin = pickle.loads(pickle.dumps(board, protocol))
    assert (type(twin), twin.name, twin) == (Named, "three", board)


def test_copies_of_a_subclass_keep_its_attributes():
    board = Named(3)
    board.notes = [board]
    shallow, deep = copy.copy(board), copy.deepcopy(board)
    assert shallow.notes is board.notes
    assert deep.notes[0] is deep


def test_any_damaged_field_is_refused():
    restore, arguments, _ = pickle.loads(STORED).__reduce__()
    for index in range(1, len(arguments)):
        for damage in [None, 7, "chinese", "../..", b"", b"\1\2", 1.0, [], 10**5000]:
            with pytest.raises(InputError, match="damaged"):
                restore(*arguments[:index], damage, *arguments[index + 1 :])
    with pytest.raises(InputError, match="damaged"):
        restore(*arguments[:-1])


def test_bad_moves_are_refused_even_with_a_right_checksum():
    restore, (cls, version, *fields, _, _), _ = pickle.loads(STORED).__reduce__()
    rng = random.Random(9)
    for moves in [b"\0", b"\x69\x03", b"\x03\x06", *(rng.randbytes(8) for _ in range(300))]:
        with pytest.raises(InputError, match="damaged"):
            restore(cls, version, *fields, moves, _checksum(*fields, moves))
