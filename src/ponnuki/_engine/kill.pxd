# The greedy kill loop, which is Benson's algorithm ("Life in the Game of Go", 1976).
#
# A chain is a connected set of the defender's stones, a region a connected set of other
# points. Each has a label: odd for a chain, even for a region, 0 beyond the board.

from libc.stdint cimport uint8_t, uint16_t

from ponnuki._engine.grid cimport CELLS, SIDE, SLOTS, Position

cdef enum:
    LABELS = SIDE * (SIDE + 1) + 2  # a row uses one per run of cells and may skip one

cdef struct Siege:
    uint16_t label[SLOTS]
    # The cells of all regions: first the empty ones, then the attacker's stones.
    uint16_t open_cells[CELLS]
    int empty_count
    int open_count

    # By region: the chains that it is an eye of, each once, and 0 in the other places.
    # All four are 0 once a chain beside the region has been killed.
    uint16_t owners[LABELS][4]

    # By chain.
    uint8_t round[LABELS]  # in which it falls, from 1; 0 for a survivor
    uint16_t eye_count[LABELS]
    uint16_t last_eye[LABELS]  # the eye that a killed chain had at its turn, or 0

    # The killed chains, in an order in which they can be killed.
    uint16_t killed[LABELS]
    int killed_count

# With `suicide`, the attacker may give up several stones at once.
cdef void besiege(Siege* siege, const Position* position, int defender, bint suicide) noexcept nogil

# The number of stones in the killed chains.
cdef int count_killed(const Siege* siege) noexcept nogil


cdef inline bint is_chain(size_t label) noexcept nogil:
    return label & 1
