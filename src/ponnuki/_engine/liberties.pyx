"""Exact liberties. See liberties.pxd."""

from libc.stdint cimport uint16_t
from libc.string cimport memset

from ponnuki._engine.chains cimport PLACED, list_removed, step_cell, step_kind
from ponnuki._engine.grid cimport BLACK, CELLS, EMPTY, NEIGHBOURS, WHITE


cdef void count_liberties(Liberties* liberties, const Chains* chains) noexcept nogil:
    cdef int cell
    memset(liberties, 0, sizeof(Liberties))
    for cell in range(CELLS):
        recount_if_older(liberties, chains, cell, 0)


cdef void update_liberties(
    Liberties* liberties, const Chains* chains, const Step* first, const Step* end
) noexcept nogil:
    """Only chains beside the new stone, or beside a removed one, have gained or lost any."""
    cdef uint16_t changed[CELLS + 1]
    cdef uint16_t cell, near
    cdef uint64_t before = liberties.clock
    if step_kind(first[0]) != PLACED:
        return
    cdef int count = 1 + list_removed(chains, end, &changed[1])
    changed[0] = step_cell(first[0])
    for cell in changed[:count]:
        liberties.counts[cell] = 0
        for near in NEIGHBOURS[cell][:4]:
            recount_if_older(liberties, chains, near, before)
    recount_if_older(liberties, chains, changed[0], before)


cdef inline void recount_if_older(
    Liberties* liberties, const Chains* chains, size_t cell, uint64_t time
) noexcept nogil:
    cdef size_t chain = chains.root[cell]
    if BLACK <= chains.color[cell] <= WHITE and liberties.counted_at[chain] <= time:
        recount(liberties, chains, chain)


cdef void recount(Liberties* liberties, const Chains* chains, size_t chain) noexcept nogil:
    cdef uint64_t now = liberties.clock + 1
    cdef size_t stone = chain
    cdef uint16_t near
    cdef int count = 0, size = chains.size[chain]
    liberties.clock = liberties.counted_at[chain] = now
    for _ in range(size):
        for near in NEIGHBOURS[stone][:4]:
            count += (chains.color[near] == EMPTY) & (liberties.met_at[near] != now)
            liberties.met_at[near] = now
        stone = chains.next[stone]
    for _ in range(size):
        liberties.counts[stone] = count
        stone = chains.next[stone]
