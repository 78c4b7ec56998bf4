# A game: Chains with rules, a side to move and a history. Only start_game, copy_game and
# reserve_moves allocate, so a move cannot fail half-way.

from libc.stdint cimport int16_t, uint16_t

from ponnuki._engine.chains cimport Chains, Step
from ponnuki._engine.grid cimport Position
from ponnuki._engine.superko cimport Seen

cdef enum Rules:
    CONTEST
    JAPANESE
    CHINESE
    TROMP_TAYLOR

cdef enum Verdict:
    LEGAL
    OFF_BOARD
    OCCUPIED
    SUICIDE
    KO

# All zeros is a game that owns no memory, ready for start_game or copy_game.
cdef struct Game:
    Chains chains
    Rules rules
    int turn
    Position start
    int first_turn
    Py_ssize_t move_count  # passes included
    # The steps of every move, oldest first. They are the ko state too.
    Step* journal
    size_t length
    size_t capacity
    Seen seen  # empty unless has_superko(); a pass adds nothing

# Replace the game with a new one; on failure the old one stays.
cdef int start_game(Game* game, const Position* start, int turn, Rules rules) except -1

# Overwrite a game that owns no memory. On failure it is fit only for free_game.
cdef int copy_game(Game* game, const Game* source) except -1

cdef void free_game(Game* game) noexcept nogil

# Call before playing, for as many moves. allows and list_legal need room for one.
cdef int reserve_moves(Game* game, size_t moves) except -1

# Play move codes (see moves.pxd), writing a (black, white) pair to `removed` for each.
# Stop before the first that is refused. game.move_count tells how far it got.
# The loop reads ahead: codes[count] must be a valid code too.
cdef Verdict make_moves(
    Game* game, const uint16_t* codes, Py_ssize_t count, int16_t* removed
) noexcept nogil

# Take moves back until there are only `move_count`.
cdef void undo_to(Game* game, Py_ssize_t move_count) noexcept nogil

# Would make_moves accept this code? The game ends up as it was.
cdef bint allows(Game* game, uint16_t code) noexcept nogil

# Write the cells where the side to move may play, and return their number.
cdef int list_legal(Game* game, uint16_t* cells) noexcept nogil

# The codes of the moves so far, for Moves.from_codes.
cdef bytes pack_moves(const Game* game)


cdef inline Verdict make_one_move(Game* game, uint16_t code, int16_t* removed) noexcept nogil:
    cdef uint16_t codes[2]
    codes[0] = codes[1] = code
    return make_moves(game, codes, 1, removed)
