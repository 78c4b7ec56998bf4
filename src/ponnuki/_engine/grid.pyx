"""The neighbour table, and the constants that Python code needs too."""

globals().update(EMPTY=EMPTY, BLACK=BLACK, WHITE=WHITE, SIDE=SIDE)


cdef void fill_neighbours() noexcept:
    cdef int cell
    for cell in range(CELLS):
        NEIGHBOURS[cell][0] = cell - SIDE if cell >= SIDE else OUTSIDE
        NEIGHBOURS[cell][1] = cell + SIDE if cell < CELLS - SIDE else OUTSIDE
        NEIGHBOURS[cell][2] = cell - 1 if cell % SIDE > 0 else OUTSIDE
        NEIGHBOURS[cell][3] = cell + 1 if cell % SIDE < SIDE - 1 else OUTSIDE


fill_neighbours()
