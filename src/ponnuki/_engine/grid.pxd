# The 361 cells. Every shape uses the same numbering, cell = row * 19 + col, and a smaller
# board walls off the cells that it lacks.

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

cdef enum:
    SIDE = 19
    CELLS = 361
    OUTSIDE = 361  # one extra slot: stands for every point beyond the edge
    PASS = 362  # the "cell" of a pass
    SLOTS = 363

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
ctypedef uint64_t Neighbours


cdef inline int opponent(int color) noexcept nogil:
    return BLACK + WHITE - color


cdef inline Neighbours neighbours_of(size_t cell) noexcept nogil:
    cdef Neighbours around
    memcpy(&around, NEIGHBOURS[cell], sizeof(around))
    return around


cdef inline size_t neighbour_in(Neighbours around, int direction) noexcept nogil:
    return <uint16_t>(around >> 16 * direction)


cdef inline size_t cell_at(uint64_t row, uint64_t col) noexcept nogil:
    """The arguments are unsigned, so a negative one is as far off the board as a large one."""
    return <size_t>(row * SIDE + col) if (row < SIDE) & (col < SIDE) else OUTSIDE


cdef inline size_t point_of(size_t cell, int cols) noexcept nogil:
    """A cell's place in an array that has only the board's own points, row by row."""
    return cell // SIDE * cols + cell % SIDE
