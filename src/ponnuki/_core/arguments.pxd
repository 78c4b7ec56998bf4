# Python arguments into the engine's terms, or a clear error.

cdef extern from "Python.h":
    # With NULL, an integer that is too large is clamped: it stays off the board.
    Py_ssize_t clamped_index "PyNumber_AsSsize_t"(object number, void* null) except? -1

# The (row, col) tuple of each cell, shared so that results need not allocate them.
cdef tuple POINTS

cdef int read_color(object color) except -1
