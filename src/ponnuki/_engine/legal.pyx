"""Legal moves and ko. See legal.pxd."""

from libc.stdint cimport int16_t
from libc.string cimport memchr, memcpy, memset

from ponnuki._engine.chains cimport (
    PLACED, REMOVED, Chains, Step, step_cell, step_detail, step_kind,
)
from ponnuki._engine.game cimport KO, LEGAL, make_move, undo_to
from ponnuki._engine.grid cimport CELLS, EMPTY, NEIGHBOURS, PASS, SIDE
from ponnuki._engine.rules cimport CONTEST, has_superko

# 1 for the cells that have a neighbour on that side.
cdef uint8_t HAS_LEFT[CELLS]
cdef uint8_t HAS_RIGHT[CELLS]
HAS_LEFT = [cell % SIDE > 0 for cell in range(CELLS)]
HAS_RIGHT = [cell % SIDE < SIDE - 1 for cell in range(CELLS)]


cdef Verdict try_code(Game* game, size_t code) noexcept nogil:
    cdef int16_t removed[2]
    cdef Verdict verdict = make_move(game, code, removed)
    if verdict == LEGAL:
        undo_to(game, game.move_count - 1)
    return verdict


cdef size_t find_ko(Game* game) noexcept nogil:
    """A ko starts when a lone stone takes one other, which is a move of two steps."""
    if game.length < 2:
        return PASS
    cdef Step first = game.journal[game.length - 2], last = game.journal[game.length - 1]
    if step_kind(first) != PLACED or step_kind(last) != REMOVED or step_detail(last) != 1:
        return PASS
    cdef bint is_lone = game.chains.size[game.chains.root[step_cell(first)]] == 1
    return step_cell(last) if is_lone and try_code(game, step_cell(last)) == KO else PASS


cdef int list_legal(Game* game, uint16_t* cells) noexcept nogil:
    cdef uint8_t legal[CELLS]
    cdef int cell, count = 0
    mark_legal(game, legal)
    for cell in range(CELLS):
        cells[count] = cell
        count += legal[cell]
    return count


cdef void mark_legal(Game* game, uint8_t* legal) noexcept nogil:
    """Without superko, a stone that is sure of a liberty is no suicide and retakes no ko."""
    cdef uint8_t doubtful[CELLS]
    cdef int cell
    for cell in range(CELLS):
        legal[cell] = game.chains.color[cell] == EMPTY
    if game.rules == CONTEST:
        return
    if has_superko(game.rules):
        memcpy(doubtful, legal, CELLS)
    else:
        mark_enclosed(legal, doubtful)
    cdef uint8_t* found = <uint8_t*>memchr(doubtful, True, CELLS)
    while found:
        cell = found - doubtful
        if has_superko(game.rules) or not joins_safe_chain(&game.chains, cell, game.turn):
            legal[cell] = try_code(game, cell) == LEGAL
        found = <uint8_t*>memchr(found + 1, True, CELLS - cell - 1)


cdef inline void mark_enclosed(const uint8_t* empty, uint8_t* enclosed) noexcept nogil:
    """The empty cells with no empty neighbour, in a loop that the compiler can vectorise."""
    cdef uint8_t padded[SIDE + CELLS + SIDE]
    cdef const uint8_t* at = &padded[SIDE]
    cdef int cell
    memset(padded, 0, sizeof(padded))
    memcpy(&padded[SIDE], empty, CELLS)
    for cell in range(CELLS):
        enclosed[cell] = at[cell] & ~(
            at[cell - SIDE] | at[cell + SIDE]
            | at[cell - 1] & HAS_LEFT[cell] | at[cell + 1] & HAS_RIGHT[cell]
        )


cdef inline bint joins_safe_chain(const Chains* chains, size_t cell, int color) noexcept nogil:
    """One point gives a chain four pseudo-liberties at most, so with more it has another."""
    cdef bint joins = False
    cdef uint16_t near
    for near in NEIGHBOURS[cell][:4]:
        joins |= (chains.color[near] == color) & (chains.pseudo_liberties[chains.root[near]] > 4)
    return joins
