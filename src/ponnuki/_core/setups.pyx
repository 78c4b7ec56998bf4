"""A packed game's setups, and its board. See setups.pxd."""

from libc.stdint cimport uint8_t

from ponnuki._core.arguments cimport read_size
from ponnuki._core.board cimport Board, restart
from ponnuki._core.rules cimport read_rules
from ponnuki._engine.bits cimport load_four
from ponnuki._engine.codes cimport CODE_BYTES
from ponnuki._engine.colors cimport read_colors
from ponnuki._engine.grid cimport BLACK, WHITE

from ponnuki._core.board import replay_codes
from ponnuki.errors import IllegalMoveError, InputError

cdef str DAMAGED = "the game's setup is damaged"


def game_board(cls, shape, bytes codes not None, bytes setups not None, Py_ssize_t moves, rules):
    """The board after that many moves. Those before its latest setup must keep the rules too."""
    cdef Board board = Board.__new__(cls)
    cdef Setup setup
    begin_setups(&setup, shape)
    while setup.end <= moves:
        next_setup(&setup, setups, len(codes) // CODE_BYTES)
        restart(board, &setup.stones, setup.turn, read_rules(rules))
        try:
            replay_codes(board, codes[CODE_BYTES * setup.first:CODE_BYTES * min(setup.end, moves)])
        except IllegalMoveError as error:
            error.move_number += setup.first
            raise
    return board


cdef int begin_setups(Setup* setup, object shape) except -1:
    setup.offset = setup.end = 0
    return read_size(shape, &setup.stones)


cdef int next_setup(Setup* setup, bytes setups, Py_ssize_t moves) except -1:
    cdef int rows = setup.stones.rows, cols = setup.stones.cols, size = STONES_OFFSET + rows * cols
    cdef const uint8_t* packed = <const uint8_t*>setups + setup.offset
    cdef Py_ssize_t left = len(setups) - setup.offset
    if left < size or left % size:
        raise InputError(DAMAGED)
    cdef bint is_last = left == size
    setup.first, setup.turn, setup.offset = setup.end, packed[TURN_OFFSET], setup.offset + size
    setup.end = moves + 1 if is_last else <Py_ssize_t>load_four(packed + size)
    if not (
        <Py_ssize_t>load_four(packed) == setup.first < setup.end <= moves + is_last
        and BLACK <= setup.turn <= WHITE
        and read_colors(packed + STONES_OFFSET, rows, cols, &setup.stones)
    ):
        raise InputError(DAMAGED)
    return 0
