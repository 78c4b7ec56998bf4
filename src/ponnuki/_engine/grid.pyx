"""The neighbour table, and the constants that Python code needs too."""

from ponnuki._engine.codes cimport CELL_BITS, CODE_BYTES

globals().update(EMPTY=EMPTY, BLACK=BLACK, WHITE=WHITE, SIDE=SIDE, PASS=PASS)
globals().update(CELL_BITS=CELL_BITS, CODE_BYTES=CODE_BYTES)


cdef void fill_neighbours() noexcept:
    cdef int cell
    for cell in range(CELLS):
        NEIGHBOURS[cell][0] = cell - SIDE if cell >= SIDE else OUTSIDE
        NEIGHBOURS[cell][1] = cell + SIDE if cell < CELLS - SIDE else OUTSIDE
        NEIGHBOURS[cell][2] = cell - 1 if cell % SIDE > 0 else OUTSIDE
        NEIGHBOURS[cell][3] = cell + 1 if cell % SIDE < SIDE - 1 else OUTSIDE


fill_neighbours()
