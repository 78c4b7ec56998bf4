"""Arrays with a plane for each position of a game."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t, uint8_t, uint16_t

from ponnuki._core.board cimport Board, acquire
from ponnuki._core.moves cimport LONG_REPLAY, Moves, given_point, read_codes
from ponnuki._core.replay cimport refusal
from ponnuki._engine.game cimport LEGAL, Game, Verdict, make_move
from ponnuki._engine.grid cimport CELLS, SIDE
from ponnuki._engine.legal cimport mark_legal
from ponnuki._engine.liberties cimport Liberties, count_liberties, update_liberties

ctypedef fused cell_value:
    uint8_t
    uint16_t


def fill_planes(
    Board board not None,
    bytes codes not None,
    uint8_t[:, :, ::1] colors=None,
    uint8_t[:, :, ::1] liberties=None,
    uint8_t[:, :, ::1] legal=None,
):
    """Fill the arrays that are given, for the board's position and then after each stored code.

    A refused move leaves the earlier ones played, so moves are for a board of the caller's own.
    """
    cdef Moves moves = read_codes(codes)
    cdef Liberties exact
    cdef uint8_t allowed[CELLS]
    cdef Py_ssize_t done
    with cython.critical_section(board):
        game = acquire(board, moves.count + 1)
        check_shape(colors, game, moves)
        check_shape(liberties, game, moves)
        check_shape(legal, game, moves)
        if liberties is not None:
            count_liberties(&exact, &game.chains)
        for done in range(moves.count + 1):
            if done:
                advance(game, moves, done - 1, NULL if liberties is None else &exact)
            if colors is not None:
                write_plane(game, <uint16_t*>game.chains.color, &colors[done, 0, 0])
            if liberties is not None:
                write_plane(game, <uint8_t*>exact.counts, &liberties[done, 0, 0])
            if legal is not None:
                mark_legal(game, allowed)
                write_plane(game, <uint8_t*>allowed, &legal[done, 0, 0])


cdef int check_shape(uint8_t[:, :, ::1] planes, const Game* game, Moves moves) except -1:
    if planes is not None and not (
        planes.shape[0] == moves.count + 1
        and planes.shape[1] == game.start.rows
        and planes.shape[2] == game.start.cols
    ):
        raise RuntimeError("the array does not have the shape of the board's planes")
    return 0


cdef int advance(Game* game, Moves moves, Py_ssize_t index, Liberties* exact) except -1:
    cdef int16_t removed[2]
    cdef size_t first = game.length
    cdef Verdict verdict = make_move(game, moves.codes[index], removed)
    if verdict != LEGAL:
        raise refusal(game, verdict, given_point(moves, index), 0)
    if exact:
        update_liberties(exact, &game.chains, game.journal + first, game.journal + game.length)
    return PyErr_CheckSignals() if index % LONG_REPLAY == LONG_REPLAY - 1 else 0


cdef inline void write_plane(const Game* game, cell_value* cells, uint8_t* plane) noexcept nogil:
    """Leave out the cells that the board lacks. A full one is a single, vectorised loop."""
    cdef int row, col, cell, rows = game.start.rows, cols = game.start.cols
    if cols == SIDE:
        for cell in range(rows * SIDE):
            plane[cell] = <uint8_t>cells[cell]
        return
    for row in range(rows):
        for col in range(cols):
            plane[row * cols + col] = <uint8_t>cells[row * SIDE + col]
