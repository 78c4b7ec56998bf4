# Reading rows of text into a Position. `line` is what an error about the row will name.

from ponnuki._engine.grid cimport Position
from ponnuki._engine.masks cimport Mask

# Read a sequence of rows, one string of rows or an array of colors, and check it.
cdef int read_position(object source, Position* position) except -1

# Make it the position of no rows, ready for add_row.
cdef void begin_position(Position* position) noexcept nogil

cdef int add_row(Position* position, str text, Py_ssize_t line) except -1

# Refuse a position that has no rows, or a chain without a liberty. `lines` is by row.
cdef int check_position(const Position* position, const Py_ssize_t* lines) except -1

# The first color that has stones without a liberty, and those stones; or EMPTY.
cdef int find_dead(const Position* position, Mask* dead) noexcept nogil

cdef list write_rows(const Position* position)
