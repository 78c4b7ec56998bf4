# Exact liberties for every stone, kept up to date through a game. Chains has only pseudo-liberties.

from libc.stdint cimport uint8_t, uint64_t

from ponnuki._engine.chains cimport Chains, Step
from ponnuki._engine.grid cimport SLOTS

cdef struct Liberties:
    uint8_t counts[SLOTS]  # of the stone's chain, which cannot reach 256; 0 without a stone
    # `clock` goes up by one for each chain that is counted. Marks are its value, not True, so
    # that they need no clearing.
    uint64_t clock
    uint64_t met_at[SLOTS]  # when a count last met the cell
    uint64_t counted_at[SLOTS]  # by root

cdef void count_liberties(Liberties* liberties, const Chains* chains) noexcept nogil

# Follow the move just played, whose steps run from `first` to `end`.
cdef void update_liberties(
    Liberties* liberties, const Chains* chains, const Step* first, const Step* end
) noexcept nogil
