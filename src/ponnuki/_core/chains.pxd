# The stones as a flat disjoint-set forest, and the one implementation of a move.
# The move is inline so that each caller's loop is compiled around it.

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from ponnuki._core.bits cimport lowest_bit, unlikely
from ponnuki._core.grid cimport (
    BLACK, CELL_BITS, CELL_MASK, EMPTY, NEIGHBOURS, SLOTS, Around, Position,
    around_of, neighbour_in, opponent,
)

cdef struct Chains:
    # WALL beyond the board's shape, at OUTSIDE and at PASS. Not bytes: after writing a
    # byte, C must assume that anything has changed, and load it again.
    uint16_t color[SLOTS]
    # A stone points straight at its chain's root. Any other slot is its own root, so a
    # move updates its four neighbours' counters without asking what they are.
    uint16_t root[SLOTS]
    # The stones of a chain form a ring. A removed chain keeps its ring, for undo.
    uint16_t next[SLOTS]
    # The last two mean something only at the root of a chain.
    int size[SLOTS]
    # Pseudo-liberties: edges from the chain's stones to empty cells. A liberty can count
    # up to four times, but the count is zero exactly when there is none.
    int contacts[SLOTS]

# Stones removed by a move. At most one is not zero, because a capture makes a liberty.
cdef struct Outcome:
    int taken  # the opponent's
    int lost  # the mover's, by suicide

# A move writes down its steps: one PLACED, then any MERGED, then any LIFTED.
ctypedef uint32_t Step

cdef enum:
    PLACED = 0  # cell: the new stone; detail: the ring link that it overwrote
    MERGED = 1  # cell: the root that was absorbed
    LIFTED = 2  # cell: the root of the removed chain; detail: its size
    PASSED = 3  # cell: PASS
    MOST_STEPS = 5  # the stone and four captures, or the stone, three merges and a suicide

# What a mover sees around a cell. Bit k of a mask is direction k of neighbour_in.
cdef struct View:
    uint8_t friends
    uint8_t enemies
    uint8_t empties  # a count
    uint8_t host  # the direction of the last friend, or 4 if there is none

# By the mover's color and the four neighbours' colors, two bits each.
cdef View VIEWS[3][256]

# Empty the board and give it a shape. The struct must have been zeroed once.
cdef void clear(Chains* chains, int rows, int cols) noexcept nogil

# Set up a position, in which every chain must have a liberty.
cdef void load(Chains* chains, const Position* position) noexcept nogil

# Take back the latest step that is still in force.
cdef void revert(Chains* chains, Step step) noexcept nogil

# These write cells and return their number, which is zero if `cell` is empty.
cdef int list_stones(const Chains* chains, size_t cell, uint16_t* stones) noexcept nogil
cdef int list_liberties(const Chains* chains, size_t cell, uint16_t* liberties) noexcept nogil

# Replace the stones of a position that has the board's shape with the board's own.
cdef void store(const Chains* chains, Position* position) noexcept nogil


cdef inline Step make_step(Step kind, Step color, size_t cell, Step detail) noexcept nogil:
    return <Step>cell | color << CELL_BITS | kind << 11 | detail << 16


cdef inline size_t step_cell(Step step) noexcept nogil:
    return step & CELL_MASK


cdef inline int step_color(Step step) noexcept nogil:
    return step >> CELL_BITS & 3


cdef inline int step_kind(Step step) noexcept nogil:
    return step >> 11 & 3


cdef inline int step_detail(Step step) noexcept nogil:
    return step >> 16


cdef inline void write_step(Step** journal, Step step) noexcept nogil:
    journal[0][0] = step
    journal[0] += 1


cdef inline View look(const Chains* chains, Around around, int color) noexcept nogil:
    cdef size_t colors = 0
    cdef int direction
    for direction in range(4):
        colors += <size_t>chains.color[neighbour_in(around, direction)] << 2 * direction
    return VIEWS[color][colors]


cdef inline int count_empties(const Chains* chains, size_t cell) noexcept nogil:
    return look(chains, around_of(cell), BLACK).empties


cdef inline void vacate(Chains* chains, size_t cell) noexcept nogil:
    cdef const uint16_t* around = NEIGHBOURS[cell]
    cdef int direction
    chains.color[cell] = EMPTY
    chains.root[cell] = cell
    for direction in range(4):
        chains.contacts[chains.root[around[direction]]] += 1


cdef inline int lift(Chains* chains, size_t chain, int color, Step** journal) noexcept nogil:
    cdef size_t stone = chain, following
    cdef int size = chains.size[chain]
    write_step(journal, make_step(LIFTED, color, chain, size))
    while True:
        following = chains.next[stone]
        vacate(chains, stone)
        if following == chain:
            return size
        stone = following


cdef inline void splice(Chains* chains, size_t one, size_t other) noexcept nogil:
    """Join two rings. Doing it again parts them."""
    chains.next[one], chains.next[other] = chains.next[other], chains.next[one]


cdef inline size_t merge(Chains* chains, size_t one, size_t other, Step** journal) noexcept nogil:
    """Repoint the smaller chain at the root of the larger, and return that root."""
    cdef size_t swap = (one ^ other) * (chains.size[one] < chains.size[other])
    cdef size_t large = one ^ swap, small = other ^ swap, stone = small
    cdef int remaining = chains.size[small]
    # Going round a ring twice does no harm, and four at a time most chains need one
    # turn of the loop, which the processor then predicts.
    while True:
        for _ in range(4):
            chains.root[stone] = large
            stone = chains.next[stone]
        remaining -= 4
        if remaining <= 0:
            break
    chains.size[large] += chains.size[small]
    chains.contacts[large] += chains.contacts[small]
    splice(chains, large, small)
    write_step(journal, make_step(MERGED, EMPTY, small, 0))
    return large


cdef inline void attach(Chains* chains, size_t cell, size_t chain, int empties) noexcept nogil:
    """Add a stone to a chain, just after the root. If cell == chain, it starts one."""
    chains.next[cell] = cell
    chains.size[cell] = 0
    chains.contacts[cell] = 0
    chains.root[cell] = chain
    splice(chains, cell, chain)
    chains.size[chain] += 1
    chains.contacts[chain] += empties


cdef inline Outcome play(
    Chains* chains, size_t cell, Around around, int color, Step** journal
) noexcept nogil:
    """Play on an empty cell. The journal must have room for MOST_STEPS.

    Mispredicted branches are the main cost, so the neighbours are gathered into masks and
    only a merge or a removal branches.
    """
    cdef View view = look(chains, around, color)
    cdef size_t roots[5]
    cdef size_t chain, other
    cdef int direction
    cdef unsigned smothered = 0, apart = 0
    cdef Outcome outcome = Outcome(taken=0, lost=0)

    for direction in range(4):
        roots[direction] = chains.root[neighbour_in(around, direction)]
    roots[4] = cell
    chain = roots[view.host]
    for direction in range(3, -1, -1):
        chains.contacts[roots[direction]] -= 1
        smothered = 2 * smothered + (chains.contacts[roots[direction]] == 0)
    for direction in range(2, -1, -1):  # a friend in the last direction is the host
        apart = 2 * apart + (roots[direction] != chain)

    write_step(journal, make_step(PLACED, color, cell, chains.next[cell]))
    chains.color[cell] = color
    attach(chains, cell, chain, view.empties)

    apart &= view.friends
    while unlikely(apart):
        other = chains.root[roots[lowest_bit(apart)]]
        if other != chain:
            chain = merge(chains, chain, other, journal)
        apart &= apart - 1
    # A chain touched from several sides reaches zero at the last only, so is lifted once.
    smothered &= view.enemies
    while unlikely(smothered):
        outcome.taken += lift(chains, roots[lowest_bit(smothered)], opponent(color), journal)
        smothered &= smothered - 1
    if unlikely(chains.contacts[chain] == 0):
        outcome.lost = lift(chains, chain, color, journal)
    return outcome


cdef inline Outcome play_for_good(Chains* chains, size_t cell, int color) noexcept nogil:
    """Play with no way back. The compiler drops the writes to the unused journal."""
    cdef Step steps[MOST_STEPS]
    cdef Step* journal = steps
    return play(chains, cell, around_of(cell), color, &journal)
