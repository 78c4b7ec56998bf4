# Which moves are legal. These may try a move, so the game needs room for one. It ends up as it was.

from libc.stdint cimport uint8_t, uint16_t

from ponnuki._engine.game cimport Game, Verdict

# What make_move would say to this code.
cdef Verdict try_code(Game* game, size_t code) noexcept nogil

# For each of the CELLS, write whether the side to move may play there.
cdef void mark_legal(Game* game, uint8_t* legal) noexcept nogil

# Write those cells in order, and return their number.
cdef int list_legal(Game* game, uint16_t* cells) noexcept nogil

# The cell where the side to move may not retake a ko at once, or PASS.
cdef size_t find_ko(Game* game) noexcept nogil
