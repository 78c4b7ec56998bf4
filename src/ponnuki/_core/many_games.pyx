"""The captures problem for many games in one call."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from cython cimport view
from libc.stdint cimport int16_t, int64_t, uint16_t
from libc.string cimport memset

from ponnuki._core.arguments cimport read_size
from ponnuki._core.moves cimport encode_points, view_of_points
from ponnuki._core.replay cimport BLOCK, hand_over, new_array, refusal
from ponnuki._core.rules cimport read_rules
from ponnuki._engine.game cimport (
    LEGAL, Game, Verdict, free_game, make_moves, reserve_moves, start_game,
)
from ponnuki._engine.grid cimport BLACK, EMPTY, PASS, Position
from ponnuki._engine.rules cimport Rules

import operator
from bisect import bisect_left

from ponnuki._core.workers import checked_threads, run_parts, split
from ponnuki.arrays import writable_pairs
from ponnuki.errors import InputError, locate

cdef enum:
    PIECE = 1024  # the moves that are encoded at a time, on the stack
    SMALLEST_PART = 1 << 15  # moves
    GAME_COST = 8  # starting a game takes as long as this many moves

# What the threads share. Each writes the counts of its own games.
cdef struct Job:
    const Py_buffer* points
    const int64_t* starts
    int16_t* removed
    Position empty
    Rules rules


def replay_many(moves, starts, size, rules, out, threads):
    cdef Job job
    points = view_of_points(moves)
    cdef Py_ssize_t count = len(points)
    cdef const int64_t[::1] offsets = read_starts(starts, count)
    read_size(size, &job.empty)
    job.rules, threads = read_rules(rules), checked_threads(threads)
    target = None if out is None else writable_pairs(out, count)
    # `out` is not touched until every move is accepted.
    pairs = new_array((count, 2), "int16") if out is None else view.array((count + 1, 2), 2, "h")
    cdef int16_t[:, ::1] removed = pairs
    job.points = PyMemoryView_GET_BUFFER(points)
    job.starts, job.removed = &offsets[0], &removed[0, 0]

    bounds = [bisect_left(offsets, move) for move in split(count, threads, SMALLEST_PART)]
    run_parts(lambda first, end, stop: play_part(&job, points, first, end, stop), bounds, threads)
    if out is None:
        return pairs
    hand_over(job.removed, count, target)
    return out


cdef int64_t[::1] read_starts(object starts, Py_ssize_t count):
    """A copy, so that nothing can change them once they are checked."""
    cdef list given = list_integers(starts)
    cdef Py_ssize_t index
    if not given or given[0] != 0 or given[len(given) - 1] != count:
        raise InputError(f"`starts` must begin with 0 and end with len(moves), which is {count}")
    cdef int64_t[::1] checked = view.array((len(given),), sizeof(int64_t), "q")
    checked[0] = 0
    for index in range(1, len(given)):
        if not given[index - 1] <= given[index] <= given[len(given) - 1]:
            bounds = f"starts[{index - 1}], which is {checked[index - 1]}, to {count}"
            raise InputError(f"game {index}: starts[{index}] must be from {bounds}")
        checked[index] = given[index]
    return checked


cdef list list_integers(object starts):
    try:
        # An array's own list comes many times faster than its items do.
        return list(map(operator.index, starts.tolist() if hasattr(starts, "tolist") else starts))
    except TypeError as error:
        raise TypeError(f"`starts` must be a sequence of integers: {error}") from None


cdef object play_part(const Job* job, points, Py_ssize_t index, Py_ssize_t end, cancelled):
    """Play the games from `index` up to `end`."""
    cdef Game game
    cdef Verdict verdict = LEGAL
    memset(&game, 0, sizeof(Game))
    try:
        restart(&game, job)
        while index < end and verdict == LEGAL and not cancelled.is_set:
            with nogil:
                verdict = <Verdict>play_block(&game, job, &index, end)
            PyErr_CheckSignals()
        if verdict != LEGAL:
            move = job.starts[index] + game.move_count
            error = refusal(&game, verdict, (points[move, 0], points[move, 1]), 0)
            error.game = index + 1
            locate(error, f"game {index + 1}")
            raise error
    finally:
        free_game(&game)


cdef int play_block(Game* game, const Job* job, Py_ssize_t* index, Py_ssize_t end) except -1 nogil:
    """Go on from game `index`, for about BLOCK moves or until a refusal. Return the Verdict."""
    cdef uint16_t codes[PIECE + 1]
    cdef Py_ssize_t first, left, count, work = 0
    cdef Verdict verdict = LEGAL
    while index[0] < end and work < BLOCK and verdict == LEGAL:
        first = job.starts[index[0]] + game.move_count
        left = job.starts[index[0] + 1] - first
        count = min(left, <Py_ssize_t>PIECE)
        encode_points(job.points, first, count, 0, EMPTY, codes)
        codes[count] = PASS
        if not reserve_moves(game, count):
            raise MemoryError()
        verdict = make_moves(game, codes, count, &job.removed[2 * first])
        if verdict == LEGAL and count == left:
            index[0] += 1
            restart(game, job)
        work += count + GAME_COST
    return verdict


cdef int restart(Game* game, const Job* job) except -1 nogil:
    if not start_game(game, &job.empty, BLACK, job.rules):
        raise MemoryError()
    return 0
