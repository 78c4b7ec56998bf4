# A game: Chains with rules, a side to move and a history. Only start_game, copy_game and
# reserve_moves allocate, so a move cannot fail half-way.

from libc.stdint cimport int16_t, uint16_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from ponnuki._core.chains cimport (
    LIFTED, PASSED, PLACED, Chains, Outcome, Step,
    load, make_step, play, revert, step_cell, step_color, step_kind, write_step,
)
from ponnuki._core.grid cimport (
    BLACK, CELL_BITS, CELL_MASK, CELLS, EMPTY, PASS, WALL, WHITE, Position, opponent,
)
from ponnuki._core.superko cimport (
    Seen, copy_snapshots, draft_move, draft_repeats, draft_start, forget_latest, keep_draft,
    reserve_snapshots,
)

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


cdef inline bint has_superko(const Game* game) noexcept nogil:
    return game.rules >= CHINESE


cdef inline void free_game(Game* game) noexcept nogil:
    free(game.journal)
    free(game.seen.snapshots)
    free(game.seen.buckets)


cdef inline int start_game(Game* game, const Position* start, int turn, Rules rules) except -1:
    """Replace the game with a new one; on failure the old one stays."""
    cdef Seen seen
    memset(&seen, 0, sizeof(Seen))
    if rules >= CHINESE:
        try:
            reserve_snapshots(&seen, 1)
        except MemoryError:
            free(seen.snapshots)
            raise
    free_game(game)
    memset(game, 0, sizeof(Game))
    load(&game.chains, start)
    game.start, game.rules, game.seen = start[0], rules, seen
    game.turn = game.first_turn = turn
    if has_superko(game):
        draft_start(&game.seen, &game.chains)
        keep_draft(&game.seen)
    return 0


cdef inline int reserve_steps(Game* game, size_t extra) except -1:
    if game.length + extra <= game.capacity:
        return 0
    cdef size_t capacity = max(game.length + extra, 2 * game.capacity)
    cdef void* journal = NULL
    if capacity <= <size_t>-1 // (4 * sizeof(Step)):
        journal = realloc(game.journal, capacity * sizeof(Step))
    if journal == NULL:
        raise MemoryError()
    game.journal, game.capacity = <Step*>journal, capacity
    return 0


cdef inline int reserve_moves(Game* game, size_t moves) except -1:
    # Besides a step per move, each chain ends in one step: a merge or a lift.
    reserve_steps(game, 2 * moves + min(<size_t>CELLS, 4 * moves))
    if has_superko(game):
        reserve_snapshots(&game.seen, moves)
    return 0


cdef inline int copy_game(Game* game, const Game* source) except -1:
    """Overwrite a game that owns no memory. On failure it is fit only for free_game."""
    game[0] = source[0]
    game.journal = NULL
    game.length = game.capacity = 0
    memset(&game.seen, 0, sizeof(Seen))
    if source.length:
        reserve_steps(game, source.length)
        memcpy(game.journal, source.journal, source.length * sizeof(Step))
        game.length = source.length
    return copy_snapshots(&game.seen, &source.seen)


cdef inline bint begins_move(Step step) noexcept nogil:
    return step_kind(step) == PLACED or step_kind(step) == PASSED


cdef inline bint captures_only(const Step* move, Step victim) noexcept nogil:
    """Are these two steps a new stone, and the lifting of the lone stone that `victim` placed?"""
    return (
        move[1] == make_step(LIFTED, step_color(victim), step_cell(victim), 1)
        and step_kind(move[0]) == PLACED
    )


cdef inline bint retakes_ko(const Game* game, const Step* end) noexcept nogil:
    """Did the last two moves each capture one stone and no more: the other's?"""
    if end - game.journal < 4:
        return False
    cdef const Step* steps = end - 4
    return captures_only(steps + 2, steps[0]) and captures_only(steps, steps[2])


cdef inline Verdict apply_rules(Game* game, const Step* end, Outcome outcome) noexcept nogil:
    """Judge the move whose steps run from the journal's length to `end`."""
    if outcome.lost and not (game.rules == TROMP_TAYLOR and outcome.lost > 1):
        return SUICIDE
    if game.rules == JAPANESE:
        return KO if outcome.taken and retakes_ko(game, end) else LEGAL
    draft_move(&game.seen, &game.chains, game.journal + game.length, end)
    if draft_repeats(&game.seen):
        return KO
    keep_draft(&game.seen)
    return LEGAL


cdef inline Verdict make_move(Game* game, size_t cell, int color, int16_t* removed) noexcept nogil:
    """Play on any slot, and set the (black, white) pair `removed`; or refuse and change nothing.

    The rules look at a move after it is made, so they need no second idea of what it does.
    """
    cdef Step* end = game.journal + game.length
    cdef Outcome outcome = Outcome(taken=0, lost=0)
    cdef Verdict verdict
    if game.chains.color[cell] == EMPTY:
        outcome = play(&game.chains, cell, color, &end)
        verdict = LEGAL if game.rules == CONTEST else apply_rules(game, end, outcome)
        if verdict != LEGAL:
            while end > game.journal + game.length:
                end -= 1
                revert(&game.chains, end[0])
            return verdict
    elif cell == PASS:
        write_step(&end, make_step(PASSED, color, PASS, 0))
    else:
        return OFF_BOARD if game.chains.color[cell] == WALL else OCCUPIED
    game.length = end - game.journal
    game.move_count += 1
    game.turn = opponent(color)
    removed[color - BLACK] = outcome.lost
    removed[WHITE - color] = outcome.taken
    return LEGAL


cdef inline Py_ssize_t make_moves(
    Game* game, const uint16_t* codes, Py_ssize_t count, int16_t* removed, Verdict* verdict
) noexcept nogil:
    """Play move codes (see moves.pxd) until one is refused, and return how many were not."""
    cdef Py_ssize_t index
    cdef Verdict result
    cdef int color
    for index in range(count):
        color = codes[index] >> CELL_BITS
        result = make_move(game, codes[index] & CELL_MASK, color or game.turn, &removed[2 * index])
        if result != LEGAL:
            verdict[0] = result
            return index
    verdict[0] = LEGAL
    return count


cdef inline void undo_move(Game* game) noexcept nogil:
    """Take back the last move, which must exist."""
    cdef Step step
    while True:
        game.length -= 1
        step = game.journal[game.length]
        revert(&game.chains, step)
        if begins_move(step):
            break
    if has_superko(game) and step_kind(step) == PLACED:
        forget_latest(&game.seen)
    game.move_count -= 1
    game.turn = opponent(last_mover(game)) if game.move_count else game.first_turn


cdef inline int last_mover(const Game* game) noexcept nogil:
    cdef size_t index = game.length - 1
    while not begins_move(game.journal[index]):
        index -= 1
    return step_color(game.journal[index])
