"""NumPy arrays of a board, or of each position of a game: "stones", "liberties" or "legal"."""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from ponnuki._core.board cimport Board, acquire
from ponnuki._core.moves cimport Moves, given_point, read_codes
from ponnuki._core.replay cimport new_array, refusal
from ponnuki._core.rules cimport read_rules
from ponnuki._core.setups cimport Setup, begin_setups, next_setup
from ponnuki._engine.bits cimport unlikely
from ponnuki._engine.chains cimport Step, has_removed, list_removed, step_cell, step_color
from ponnuki._engine.codes cimport code_color
from ponnuki._engine.game cimport (
    LEGAL, Game, Verdict, free_game, make_move, reserve_moves, start_game,
)
from ponnuki._engine.grid cimport CELLS, EMPTY, SIDE, SLOTS
from ponnuki._engine.legal cimport mark_legal
from ponnuki._engine.liberties cimport Liberties, count_liberties, update_liberties
from ponnuki._engine.playable cimport Playable, apply_ko_rule, find_playable, update_playable
from ponnuki._engine.rules cimport Rules

cdef enum:
    BLOCK = 1 << 14  # the positions between two looks for Ctrl-C

# A walk through a game's positions. Each move changes only the cells that it touches.
cdef struct Walk:
    Game game  # since the latest setup
    uint8_t colors[SLOTS]
    Liberties liberties
    Playable playable
    # The record.
    Setup setup
    Rules rules
    const uint16_t* codes
    Py_ssize_t count
    bint for_movers
    # Where the next plane of each kind goes, or NULL.
    uint8_t* stones_out
    uint8_t* liberties_out
    uint8_t* legal_out


def board_plane(Board board not None, str kind not None):
    cdef uint8_t cells[CELLS]
    cdef Liberties liberties
    with cython.critical_section(board):
        game = acquire(board, 1)
        rows, cols = game.start.rows, game.start.cols
        if kind == "legal":
            mark_legal(game, cells)
        elif kind == "liberties":
            count_liberties(&liberties, &game.chains)
            memcpy(cells, liberties.counts, CELLS)
        else:
            copy_colors(game, cells)
    plane = new_planes((rows, cols), kind)
    write_plane(cells, rows, cols, data_of(plane))
    return plane


def game_planes(
    shape, bytes codes not None, bytes setups not None, rules, tuple kinds not None,
    bint for_movers=False,
):
    """An array for each of `kinds`, from a game that is packed as setups.pxd describes.

    Legal points are those of the side to move, or with `for_movers` of the side that did move.
    """
    cdef Walk walk
    cdef Moves moves = read_codes(codes)
    begin_setups(&walk.setup, shape)
    walk.rules, walk.for_movers = read_rules(rules), for_movers
    walk.codes, walk.count = moves.codes, moves.count
    size = moves.count + 1, walk.setup.stones.rows, walk.setup.stones.cols
    arrays = [new_planes(size, kind) for kind in kinds]
    walk.stones_out = data_of_kind("stones", kinds, arrays)
    walk.liberties_out = data_of_kind("liberties", kinds, arrays)
    walk.legal_out = data_of_kind("legal", kinds, arrays)
    memset(&walk.game, 0, sizeof(Game))
    try:
        walk_setups(&walk, moves, setups)
    finally:
        free_game(&walk.game)
    return arrays


cdef object new_planes(tuple shape, str kind):
    return new_array(shape, "bool" if kind == "legal" else "uint8")


cdef uint8_t* data_of_kind(str kind, tuple kinds, list arrays) except? NULL:
    return data_of(arrays[kinds.index(kind)]) if kind in kinds else NULL


cdef uint8_t* data_of(object array) except NULL:
    """Of a new array. Nothing else has seen it, so nothing can move its data."""
    cdef Py_buffer buffer
    PyObject_GetBuffer(array, &buffer, PyBUF_WRITABLE)
    cdef uint8_t* data = <uint8_t*>buffer.buf
    PyBuffer_Release(&buffer)
    return data


cdef int walk_setups(Walk* walk, Moves moves, bytes setups) except -1:
    cdef Setup* setup = &walk.setup
    while setup.end <= walk.count:
        next_setup(setup, setups, walk.count)
        if not (
            start_game(&walk.game, &setup.stones, setup.turn, walk.rules)
            and reserve_moves(&walk.game, setup.end - setup.first)
        ):
            raise MemoryError()
        walk_moves(walk, moves, setup.first, setup.end)
    return 0


cdef int walk_moves(Walk* walk, Moves moves, Py_ssize_t first, Py_ssize_t end) except -1:
    """Write positions `first` up to `end`, and play the move after each."""
    cdef Verdict verdict = LEGAL
    cdef Py_ssize_t index = first
    while index < end and verdict == LEGAL:
        with nogil:
            if index == first:
                begin_planes(walk)
            verdict = walk_block(walk, index, min(end, index + BLOCK))
        PyErr_CheckSignals()
        index += BLOCK
    if verdict != LEGAL:
        index = walk.game.move_count = first + walk.game.move_count
        raise refusal(&walk.game, verdict, given_point(moves, index), 0)
    return 0


cdef void begin_planes(Walk* walk) noexcept nogil:
    copy_colors(&walk.game, walk.colors)
    if walk.liberties_out:
        count_liberties(&walk.liberties, &walk.game.chains)
    if walk.legal_out:
        find_playable(&walk.playable, &walk.game)


cdef Verdict walk_block(Walk* walk, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
    cdef Verdict verdict = LEGAL
    cdef Py_ssize_t index
    for index in range(first, end):
        write_planes(walk, walk.codes[index])
        if index < walk.count:
            verdict = advance(walk, walk.codes[index])
        if verdict != LEGAL:
            break
    return verdict


cdef inline Verdict advance(Walk* walk, size_t code) noexcept nogil:
    cdef int16_t removed[2]
    cdef Game* game = &walk.game
    cdef const Step* first = game.journal + game.length
    cdef Verdict verdict = make_move(game, code, removed)
    cdef const Step* end = game.journal + game.length
    if verdict == LEGAL:
        if walk.stones_out:
            update_colors(walk, first, end)
        if walk.liberties_out:
            update_liberties(&walk.liberties, &game.chains, first, end)
        if walk.legal_out:
            update_playable(&walk.playable, game, first, end)
    return verdict


cdef inline void update_colors(Walk* walk, const Step* first, const Step* end) noexcept nogil:
    cdef uint16_t removed[CELLS]
    cdef uint16_t cell
    walk.colors[step_cell(first[0])] = step_color(first[0])
    if unlikely(has_removed(end)):
        for cell in removed[:list_removed(&walk.game.chains, end, removed)]:
            walk.colors[cell] = EMPTY


cdef inline void write_planes(Walk* walk, size_t next_move) noexcept nogil:
    cdef int rows = walk.game.start.rows, cols = walk.game.start.cols, color = walk.game.turn
    if walk.stones_out:
        write_plane(walk.colors, rows, cols, walk.stones_out)
        walk.stones_out += rows * cols
    if walk.liberties_out:
        write_plane(walk.liberties.counts, rows, cols, walk.liberties_out)
        walk.liberties_out += rows * cols
    if walk.legal_out:
        if walk.for_movers:
            color = code_color(next_move) or color
        write_plane(walk.playable.cells[color], rows, cols, walk.legal_out)
        apply_ko_rule(&walk.playable, &walk.game, color, walk.legal_out)
        walk.legal_out += rows * cols


cdef inline void copy_colors(const Game* game, uint8_t* colors) noexcept nogil:
    cdef int cell
    for cell in range(CELLS):
        colors[cell] = <uint8_t>game.chains.color[cell]


cdef inline void write_plane(
    const uint8_t* cells, int rows, int cols, uint8_t* plane
) noexcept nogil:
    """Leave out the cells that the board lacks."""
    cdef int row
    if cols == SIDE:
        memcpy(plane, cells, rows * SIDE)
        return
    for row in range(rows):
        memcpy(&plane[row * cols], &cells[row * SIDE], cols)
