# A batch of moves, read out of Python objects before the board is touched.
#
# A move's code is cell | color << CELL_BITS. The cell is OUTSIDE for a point that no board
# has, or PASS; the color is EMPTY for "the side to move".

cimport cython
from libc.stdint cimport uint16_t


@cython.final
cdef class Moves:
    cdef uint16_t* codes  # one more than `count`, for make_moves to read ahead
    cdef Py_ssize_t count
    cdef Py_ssize_t capacity
    cdef int base  # the number of the first row and column; only 0 allows passes
    cdef tuple stray  # the point, as it was given, of the first code that is OUTSIDE

    cdef int reserve(self, Py_ssize_t capacity) except -1
    cdef int read_pairs(self, object pairs) except -1
    cdef size_t read_pair(self, object pair) except? 0
    cdef int read_array(self, object array) except -1
    cdef tuple point(self, Py_ssize_t index)
