"""See arguments.pxd."""

from cpython.number cimport PyIndex_Check

from ponnuki._engine.grid cimport BLACK, CELLS, SIDE, WHITE

from ponnuki.errors import InputError

POINTS = tuple([(cell // SIDE, cell % SIDE) for cell in range(CELLS)])


cdef int read_color(object color) except -1:
    if not PyIndex_Check(color):
        raise TypeError(f"a color is BLACK (1) or WHITE (2), not {type(color).__name__}")
    cdef Py_ssize_t value = clamped_index(color, NULL)
    if value != BLACK and value != WHITE:
        raise InputError(f"a color is BLACK (1) or WHITE (2), not {value}")
    return <int>value
