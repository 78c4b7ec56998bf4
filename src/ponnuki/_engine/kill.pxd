# The greedy kill loop, which is Benson's algorithm ("Life in the Game of Go", 1976).
#
# A chain is a connected set of the defender's stones, and a region a connected set of the
# other points. A region is an eye of a chain if all its empty points are next to that chain.
# The halo of some stones is those stones and their neighbours: their dilation.

from libc.stdint cimport uint64_t

from ponnuki._engine.grid cimport CELLS, Position
from ponnuki._engine.masks cimport Mask, around, either, flood, without

cdef enum:
    MOST_CHAINS = (CELLS + 1) // 2  # a checkerboard

cdef struct Regions:
    Mask points  # of the regions that may be eyes; one beside a killed chain is spoiled for good
    Mask empty  # with suicide, the attacker's stones too: it can clear them away
    Mask single  # the regions of one point, spoiled or not

cdef struct Benson:
    Mask stones  # the defender's, killed or not
    Regions regions
    # The chains that still stand, by their halos. Each also has the fold (see masks.pxd) of its
    # halo, or of its possible eyes within that, for a one-word first test against `changed`.
    Mask halos[MOST_CHAINS]
    uint64_t folds[MOST_CHAINS]
    int count
    Mask changed  # a standing chain whose halo misses this is known to have two eyes

# The number of the defender's stones that can be killed.
cdef int count_killed(const Position* position, int defender) noexcept nogil

# With `suicide`, the attacker may give up several stones at once. No chain is listed yet.
cdef void begin(Benson* benson, const Position* position, int defender, bint suicide) noexcept nogil

# After begin: run the whole loop, and return the stones that survive, which are pass-alive.
cdef Mask find_survivors(Benson* benson) noexcept nogil

# After begin, to watch the loop instead: list all chains, and call kill_round until it
# returns nothing. A round kills the chains that have fewer than two eyes at its start.
cdef void list_chains(Benson* benson) noexcept nogil
cdef Mask kill_round(Benson* benson) noexcept nogil


cdef inline Mask halo_of(Mask stones) noexcept nogil:
    return either(stones, around(stones))


cdef inline Mask find_eyes(const Regions* regions, Mask halo) noexcept nogil:
    """The regions that have no empty point outside a chain's halo."""
    return without(regions.points, flood(without(regions.empty, halo), regions.points))


cdef inline Mask spoil(Regions* regions, Mask halo) noexcept nogil:
    """Drop the regions beside killed stones, given their halo, and return those regions."""
    cdef Mask spoiled = flood(halo, regions.points)
    regions.points = without(regions.points, spoiled)
    return spoiled
