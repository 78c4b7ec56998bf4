"""The rules, and the history that they and undo need."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from ponnuki._engine.bits cimport likely
from ponnuki._engine.chains cimport (
    REMOVED, PASSED, PLACED, Outcome,
    count_empties, load, make_step, play, revert, step_cell, step_color, step_kind, write_step,
)
from ponnuki._engine.codes cimport code_cell, code_color, make_code, store_code
from ponnuki._engine.grid cimport (
    BLACK, CELLS, EMPTY, PASS, WALL, WHITE, Neighbours, neighbours_of, opponent,
)
from ponnuki._engine.superko cimport (
    copy_snapshots, draft_move, draft_repeats, draft_start, forget_latest, keep_draft,
    reserve_snapshots,
)


cdef inline bint has_superko(Rules rules) noexcept nogil:
    return rules >= CHINESE


cdef void free_game(Game* game) noexcept nogil:
    free(game.journal)
    free(game.seen.snapshots)
    free(game.seen.buckets)


cdef int start_game(Game* game, const Position* start, int turn, Rules rules) except -1:
    cdef Seen seen
    memset(&seen, 0, sizeof(Seen))
    if has_superko(rules):
        try:
            reserve_snapshots(&seen, 1)
        except MemoryError:
            free(seen.snapshots)
            raise
    free_game(game)
    game.journal = NULL
    game.length = game.capacity = game.move_count = 0
    load(&game.chains, start)
    game.start, game.rules, game.seen = start[0], rules, seen
    game.turn = game.first_turn = turn
    if has_superko(game.rules):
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


cdef int reserve_moves(Game* game, size_t moves) except -1:
    # A move takes a step, and the chain that it starts another to end: a merge or a lift.
    # The chains that are there already may end too.
    reserve_steps(game, 2 * moves + CELLS)
    if has_superko(game.rules):
        reserve_snapshots(&game.seen, moves)
    return 0


cdef int copy_game(Game* game, const Game* source) except -1:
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
        move[1] == make_step(REMOVED, step_color(victim), step_cell(victim), 1)
        and step_kind(move[0]) == PLACED
    )


cdef inline bint retakes_ko(const Game* game, const Step* end) noexcept nogil:
    """Did the last two moves each capture one stone and no more: the other's?"""
    if end - game.journal < 4:
        return False
    cdef const Step* steps = end - 4
    return captures_only(steps + 2, steps[0]) and captures_only(steps, steps[2])


cdef inline Verdict apply_rules(
    Game* game, const Step* first, const Step* end, Outcome outcome
) noexcept nogil:
    """Judge a move by its steps, after it is made: the rules need no second idea of a move."""
    if outcome.lost and not (game.rules == TROMP_TAYLOR and outcome.lost > 1):
        return SUICIDE
    if game.rules == JAPANESE:
        return KO if outcome.taken and retakes_ko(game, end) else LEGAL
    draft_move(&game.seen, &game.chains, first, end)
    if draft_repeats(&game.seen):
        return KO
    keep_draft(&game.seen)
    return LEGAL


cdef inline Verdict make_move(
    Game* game, size_t cell, Neighbours around, int color, Step** journal, int16_t* removed
) noexcept nogil:
    cdef Step* first = journal[0]
    cdef Outcome outcome = Outcome(taken=0, lost=0)
    cdef Verdict verdict = LEGAL
    if likely(game.chains.color[cell] == EMPTY):
        outcome = play(&game.chains, cell, around, color, journal)
        if game.rules != CONTEST:
            verdict = apply_rules(game, first, journal[0], outcome)
    elif cell == PASS:
        write_step(journal, make_step(PASSED, color, PASS, 0))
    else:
        return OFF_BOARD if game.chains.color[cell] == WALL else OCCUPIED
    while verdict != LEGAL and journal[0] > first:
        journal[0] -= 1
        revert(&game.chains, journal[0][0])
    removed[color - BLACK] = outcome.lost
    removed[WHITE - color] = outcome.taken
    return verdict


cdef Verdict make_moves(
    Game* game, const uint16_t* codes, Py_ssize_t count, int16_t* removed
) noexcept nogil:
    cdef Step* journal = game.journal + game.length
    cdef Verdict verdict = LEGAL
    cdef int color, turn = game.turn
    cdef size_t cell
    cdef Py_ssize_t done = 0
    cdef size_t code = codes[0]
    cdef Neighbours around, upcoming = neighbours_of(code_cell(code))
    while done < count:
        cell, color, around = code_cell(code), code_color(code) or turn, upcoming
        # Fetched now, these need not wait for the writes of this move.
        code = codes[done + 1]
        upcoming = neighbours_of(code_cell(code))
        verdict = make_move(game, cell, around, color, &journal, &removed[2 * done])
        if verdict != LEGAL:
            break
        turn = opponent(color)
        done += 1
    game.length, game.turn = journal - game.journal, turn
    game.move_count += done
    return verdict


cdef void undo_to(Game* game, Py_ssize_t move_count) noexcept nogil:
    cdef Step step
    while game.move_count > move_count:
        game.length -= 1
        step = game.journal[game.length]
        revert(&game.chains, step)
        game.move_count -= begins_move(step)
        if has_superko(game.rules) and step_kind(step) == PLACED:
            forget_latest(&game.seen)
    game.turn = opponent(last_mover(game)) if game.move_count else game.first_turn


cdef inline int last_mover(const Game* game) noexcept nogil:
    cdef size_t index = game.length - 1
    while not begins_move(game.journal[index]):
        index -= 1
    return step_color(game.journal[index])


cdef bint allows(Game* game, uint16_t code) noexcept nogil:
    cdef int16_t removed[2]
    if make_one_move(game, code, removed) != LEGAL:
        return False
    undo_to(game, game.move_count - 1)
    return True


cdef inline bint is_plainly_legal(const Game* game, size_t cell) noexcept nogil:
    """Beside an empty point, a move is neither a suicide nor the retaking of a ko."""
    if game.rules == CONTEST:
        return True
    return not has_superko(game.rules) and count_empties(&game.chains, cell)


cdef int list_legal(Game* game, uint16_t* cells) noexcept nogil:
    cdef int index, cell, empties = 0, legal = 0
    for cell in range(CELLS):
        cells[empties] = cell
        empties += game.chains.color[cell] == EMPTY
    for index in range(empties):
        cell = cells[legal] = cells[index]
        legal += is_plainly_legal(game, cell) or allows(game, cell)
    return legal


cdef bytes pack_moves(const Game* game):
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, 2 * game.move_count)
    cdef unsigned char* at = packed
    cdef size_t index, code
    for index in range(game.length):
        if begins_move(game.journal[index]):
            code = make_code(step_cell(game.journal[index]), step_color(game.journal[index]))
            store_code(at, code)
            at += 2
    return packed
