"""The tables and color names that the other core modules share."""

from cpython.number cimport PyIndex_Check

from ponnuki.errors import InputError

globals().update(EMPTY=EMPTY, BLACK=BLACK, WHITE=WHITE, SIDE=SIDE)

POINTS = tuple([(cell // SIDE, cell % SIDE) for cell in range(CELLS)])


cdef int read_color(object color) except -1:
    if not PyIndex_Check(color):
        raise TypeError(f"a color is BLACK (1) or WHITE (2), not {type(color).__name__}")
    cdef Py_ssize_t value = clamped_index(color, NULL)
    if value != BLACK and value != WHITE:
        raise InputError(f"a color is BLACK (1) or WHITE (2), not {value}")
    return <int>value


cdef void fill_neighbours() noexcept:
    cdef int cell
    for cell in range(CELLS):
        NEIGHBOURS[cell][0] = cell - SIDE if cell >= SIDE else OUTSIDE
        NEIGHBOURS[cell][1] = cell + SIDE if cell < CELLS - SIDE else OUTSIDE
        NEIGHBOURS[cell][2] = cell - 1 if cell % SIDE > 0 else OUTSIDE
        NEIGHBOURS[cell][3] = cell + 1 if cell % SIDE < SIDE - 1 else OUTSIDE


fill_neighbours()
