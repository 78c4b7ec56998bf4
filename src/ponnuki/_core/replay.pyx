"""Batches of moves. See replay.pxd."""

from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from ponnuki._core.moves cimport given_point
from ponnuki._core.results cimport removed_pair
from ponnuki._core.rules cimport name_of
from ponnuki._engine.game cimport LEGAL, make_moves

import sys

from ponnuki._core.refusals import illegal_move
from ponnuki.arrays import numpy

cdef enum:
    BLOCK = 1 << 19  # the moves between two looks for Ctrl-C

# In the order of the enum Verdict.
cdef tuple REASONS = (None, "off-board", "occupied", "suicide", "ko")

cdef dict MODULES = sys.modules
# NumPy with its `empty` and int16, kept because finding them costs as much as ten moves.
cdef list LAST_NUMPY = [(False, None, None)]


cdef object new_pairs(Py_ssize_t count):
    module, empty, int16 = <tuple>LAST_NUMPY[0]
    if MODULES.get("numpy") is not module:
        module = numpy()
        module, empty, int16 = LAST_NUMPY[0] = module, module.empty, module.dtype("int16")
    return empty((count, 2), int16)


cdef int into_list(Game* game, Moves moves, object target) except -1:
    cdef int16_t* removed = allocate_pairs(moves.count)
    cdef Py_ssize_t index
    try:
        play_all(game, moves, removed)
        for index in range(moves.count):
            (<list>target)[index] = removed_pair(removed[2 * index], removed[2 * index + 1])
    finally:
        free(removed)
    return check_signals(moves)


cdef int into_new_array(Game* game, Moves moves, object target) except -1:
    cdef Py_buffer buffer
    PyObject_GetBuffer(target, &buffer, PyBUF_WRITABLE)
    try:
        return play_all(game, moves, <int16_t*>buffer.buf)
    finally:
        PyBuffer_Release(&buffer)


cdef int into_users_array(Game* game, Moves moves, object target) except -1:
    """The array is not touched until every move is accepted, and Ctrl-C restores it."""
    cdef int16_t[:, :] out = target
    cdef int16_t* removed = allocate_pairs(moves.count)
    try:
        play_all(game, moves, removed)
        exchange(out, removed)
        try:
            check_signals(moves)
        except BaseException:
            exchange(out, removed)
            raise
    finally:
        free(removed)
    return 0


cdef int into_nothing(Game* game, Moves moves, object target) except -1:
    cdef int16_t* removed = allocate_pairs(moves.count)
    try:
        return play_all(game, moves, removed)
    finally:
        free(removed)


cdef inline int check_signals(Moves moves) except -1:
    """Raise for a Ctrl-C that came while the results were written, in time for the undo."""
    return PyErr_CheckSignals() if moves.count >= LONG_REPLAY else 0


cdef void exchange(int16_t[:, :] out, int16_t* pairs) noexcept nogil:
    cdef Py_ssize_t index, side
    cdef int16_t old
    for index in range(out.shape[0]):
        for side in range(2):  # with memcpy, because nothing promises that `out` is aligned
            memcpy(&old, &out[index, side], sizeof(int16_t))
            memcpy(&out[index, side], &pairs[2 * index + side], sizeof(int16_t))
            pairs[2 * index + side] = old


cdef int play_all(Game* game, Moves moves, int16_t* removed) except -1:
    cdef Py_ssize_t before = game.move_count
    cdef Verdict verdict
    if moves.count < LONG_REPLAY:
        verdict = make_moves(game, moves.codes, moves.count, removed)
    else:
        verdict = make_moves_without_gil(game, moves, removed)
    if verdict != LEGAL:
        raise refusal(game, verdict, given_point(moves, game.move_count - before), moves.base)
    return 0


cdef Verdict make_moves_without_gil(Game* game, Moves moves, int16_t* removed) except *:
    cdef Py_ssize_t done = 0, count
    cdef Verdict verdict = LEGAL
    while done < moves.count and verdict == LEGAL:
        count = min(moves.count - done, <Py_ssize_t>BLOCK)
        with nogil:
            verdict = make_moves(game, &moves.codes[done], count, &removed[2 * done])
        PyErr_CheckSignals()
        done += count
    return verdict


cdef object refusal(const Game* game, Verdict verdict, tuple point, int base):
    cdef Py_ssize_t number = game.move_count + 1
    shape = game.start.rows, game.start.cols
    return illegal_move(REASONS[verdict], number, point, base, shape, name_of(game.rules))


cdef int16_t* allocate_pairs(Py_ssize_t count) except NULL:
    cdef void* pairs = malloc((count + 1) * 2 * sizeof(int16_t))
    if pairs == NULL:
        raise MemoryError()
    return <int16_t*>pairs
