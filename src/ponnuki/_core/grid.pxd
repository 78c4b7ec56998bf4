# The 361 cells. Every shape uses the same numbering, cell = row * 19 + col, and a smaller
# board walls off the cells that it lacks.

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

cdef extern from "Python.h":
    # With NULL, an integer that is too large is clamped: it stays off the board.
    Py_ssize_t clamped_index "PyNumber_AsSsize_t"(object number, void* null) except? -1

cdef enum:
    SIDE = 19
    CELLS = 361
    OUTSIDE = 361  # one extra slot: stands for every point beyond the edge
    PASS = 362  # the "cell" of a pass
    SLOTS = 363
    CELL_BITS = 9
    CELL_MASK = 511

cdef enum:
    EMPTY = 0
    BLACK = 1
    WHITE = 2
    WALL = 3

# Stones alone, without chains or history.
cdef struct Position:
    int rows
    int cols
    # Bit `col` of points[color][row]. Each point of the shape is in exactly one of the
    # three masks; bits and rows beyond the shape are zero.
    uint32_t points[3][SIDE]

# The four neighbours of each cell, or OUTSIDE. The rows of OUTSIDE and PASS mean nothing.
cdef uint16_t NEIGHBOURS[SLOTS][4]

# A row of NEIGHBOURS in one register, so that a loop can fetch it a move ahead.
ctypedef uint64_t Around

# The (row, col) tuple of each cell, shared so that results need not allocate them.
cdef tuple POINTS

# A Python color as BLACK or WHITE, or an error.
cdef int read_color(object color) except -1


cdef inline int opponent(int color) noexcept nogil:
    return BLACK + WHITE - color


cdef inline Around around_of(size_t cell) noexcept nogil:
    cdef Around around
    memcpy(&around, NEIGHBOURS[cell], sizeof(around))
    return around


cdef inline size_t neighbour_in(Around around, int direction) noexcept nogil:
    return <uint16_t>(around >> 16 * direction)
