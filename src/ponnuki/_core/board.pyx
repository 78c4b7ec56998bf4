"""A Game behind a Python interface that checks its arguments and is safe to share.

Each method that touches the game holds the board's critical section, reads its arguments
(which may run Python code), calls acquire(), and is done with the game before it makes any
Python container (which may run a finalizer, and so let another thread in).
"""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t, uint16_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, memcpy

from ponnuki._engine.chains cimport Chains, list_liberties, list_stones, store
from ponnuki._engine.game cimport (
    LEGAL, Game, Rules, Verdict, allows, copy_game, free_game,
    list_legal, make_moves, make_one_move, pack_moves, reserve_moves, start_game, undo_to,
)
from ponnuki._core.arguments cimport POINTS, clamped_index, read_color
from ponnuki._engine.codes cimport make_code
from ponnuki._engine.grid cimport BLACK, CELLS, EMPTY, PASS, SIDE, WALL, Position, cell_at
from ponnuki._core.moves cimport Moves
from ponnuki._core.position cimport begin_position, read_position, write_rows

from _thread import RLock

from ponnuki._core.refusals import illegal_move, off_board
from ponnuki.arrays import empty_pairs, writable_pairs
from ponnuki.errors import InputError, PonnukiError, RangeError
from ponnuki.wording import quote

cdef enum:
    LONG_REPLAY = 1024  # from here on, it pays to let other threads run
    BLOCK = 1 << 19  # the moves between two looks for Ctrl-C

# In the order of the enums Rules and Verdict.
RULES = ("contest", "japanese", "chinese", "tromp-taylor")
cdef dict RULES_BY_NAME = {name: index for index, name in enumerate(RULES)}
cdef tuple REASONS = (None, "off-board", "occupied", "suicide", "ko")

# A move removes stones of one color at most, so these are all the results there are.
cdef tuple BLACK_REMOVED = tuple([(stones, 0) for stones in range(CELLS + 1)])
cdef tuple WHITE_REMOVED = tuple([(0, stones) for stones in range(CELLS + 1)])


cdef class BoardCore:
    cdef Game game
    cdef object replaying  # the lock of a replay that has let go of the GIL, or None

    def __dealloc__(self):
        free_game(&self.game)

    def __init__(self, size=SIDE, *, rules="contest"):
        cdef Position start
        read_size(size, &start)
        self.start(&start, BLACK, read_rules(rules))

    @classmethod
    def from_rows(cls, position, *, turn=BLACK, rules="contest"):
        """A board that starts from `position`, with no history."""
        cdef BoardCore board = BoardCore.__new__(cls)
        cdef Position start
        read_position(position, &start)
        board.start(&start, read_color(turn), read_rules(rules))
        return board

    @cython.final
    cdef int start(self, const Position* start, int turn, Rules rules) except -1:
        with cython.critical_section(self):
            self.await_replay()
            return start_game(&self.game, start, turn, rules)

    @cython.final
    cdef inline Game* acquire(self) except NULL:
        if self.replaying is not None:
            self.await_replay()
        if self.game.start.rows == 0:
            raise RuntimeError("the board's __init__ was never called")
        return &self.game

    @cython.final
    cdef int await_replay(self) except -1:
        while self.replaying is not None:
            lock = self.replaying
            with lock:
                if self.replaying is lock:  # re-entered, from a signal handler
                    raise RuntimeError("the board is in the middle of a replay")
        return 0

    @cython.critical_section
    def play(self, row, col, color=None):
        """Play a stone, by default of the side to move. Return (black, white) removed."""
        cdef uint16_t code = read_move(row, col, color)
        cdef int16_t removed[2]
        reserve_moves(self.acquire(), 1)
        cdef Verdict verdict = make_one_move(&self.game, code, removed)
        if verdict != LEGAL:
            raise refusal(&self.game, verdict, self.game.move_count + 1, (row, col), 0)
        return removed_pair(removed)

    @cython.critical_section
    def pass_turn(self):
        """Pass for the side to move."""
        cdef int16_t removed[2]
        reserve_moves(self.acquire(), 1)
        make_one_move(&self.game, PASS, removed)

    @cython.critical_section
    def undo(self):
        """Take back the last move or pass."""
        if self.acquire().move_count == 0:
            raise PonnukiError("there is no move to undo")
        undo_to(&self.game, self.game.move_count - 1)

    def replay(self, moves):
        """Play (row, col) pairs, or None for a pass. Return (black, white) removed by each."""
        cdef Moves batch = moves if type(moves) is Moves else Moves(moves)
        cdef Py_ssize_t index
        cdef list pairs = [None] * batch.count
        cdef int16_t* removed = allocate_pairs(batch.count)
        try:
            self.run(batch, removed)
            for index in range(batch.count):
                pairs[index] = removed_pair(&removed[2 * index])
        finally:
            free(removed)
        return pairs

    def replay_array(self, moves, out=None):
        """Play an (n, 2) integer array of moves, in which (-1, -1) is a pass.

        Return (black, white) removed by each: in `out`, a writable int16 buffer of the same
        shape, or else in a new NumPy array. A long replay lets other threads run.
        """
        cdef Moves batch = Moves.__new__(Moves, moves, 0, True)
        if out is None:
            return self.replay_into_new(batch)
        self.replay_into(batch, writable_pairs(out, batch.count))
        return out

    @cython.final
    cdef object replay_into_new(self, Moves moves):
        cdef Py_buffer buffer
        array = empty_pairs(moves.count)
        PyObject_GetBuffer(array, &buffer, PyBUF_WRITABLE)
        try:
            self.run(moves, <int16_t*>buffer.buf)
        finally:
            PyBuffer_Release(&buffer)
        return array

    @cython.final
    cdef int replay_into(self, Moves moves, int16_t[:, :] out) except -1:
        """The user's array is not touched until every move is accepted."""
        cdef Py_ssize_t index
        cdef int16_t* removed = allocate_pairs(moves.count)
        try:
            self.run(moves, removed)
            for index in range(moves.count):
                memcpy(&out[index, 0], &removed[2 * index], sizeof(int16_t))
                memcpy(&out[index, 1], &removed[2 * index + 1], sizeof(int16_t))
        finally:
            free(removed)
        return 0

    @cython.final
    cdef int run(self, Moves moves, int16_t* removed) except -1:
        if moves.count < LONG_REPLAY:
            with cython.critical_section(self):
                return replay_or_undo(self.acquire(), moves, removed)
        lock = RLock()
        with lock, cython.critical_section(self):
            self.acquire()
            self.replaying = lock
            try:
                return replay_or_undo(&self.game, moves, removed)
            finally:
                self.replaying = None

    @cython.critical_section
    def is_legal(self, row, col, color=None):
        """Would play() accept this move?"""
        cdef uint16_t code = read_move(row, col, color)
        reserve_moves(self.acquire(), 1)
        return allows(&self.game, code)

    @cython.critical_section
    def legal_moves(self):
        """The points where the side to move may play, in reading order."""
        cdef uint16_t cells[CELLS]
        reserve_moves(self.acquire(), 1)
        return list_points(cells, list_legal(&self.game, cells))

    @cython.critical_section
    def __getitem__(self, point):
        if not isinstance(point, tuple) or len(point) != 2:
            raise TypeError("a board is indexed by a row and a column: board[row, col]")
        cdef size_t cell = self.find(point[0], point[1])
        return self.game.chains.color[cell]

    @cython.critical_section
    def chain(self, row, col):
        """The stones of the chain at a point: none if the point is empty."""
        cdef uint16_t stones[CELLS]
        cdef int count = list_stones(&self.game.chains, self.find(row, col), stones)
        return frozenset(list_points(stones, count))

    @cython.critical_section
    def liberties(self, row, col):
        """The liberties of the chain at a point: none if the point is empty."""
        cdef uint16_t liberties[CELLS]
        cdef int count = list_liberties(&self.game.chains, self.find(row, col), liberties)
        return frozenset(list_points(liberties, count))

    @cython.final
    cdef size_t find(self, row, col) except? 0:
        """Acquire the game and return the cell of a point on the board."""
        cdef size_t cell = read_move(row, col, None)
        if self.acquire().chains.color[cell] == WALL:
            raise RangeError(off_board((row, col), 0, shape_of(&self.game)))
        return cell

    @property
    def turn(self):
        """The side to move: BLACK or WHITE."""
        with cython.critical_section(self):
            return self.acquire().turn

    @property
    def shape(self):
        """(rows, cols)."""
        with cython.critical_section(self):
            return shape_of(self.acquire())

    @property
    def rules(self):
        """The name of the rule set."""
        with cython.critical_section(self):
            return RULES[self.acquire().rules]

    @cython.critical_section
    def rows(self):
        """The stones as a string per row: '.' empty, 'x' black, 'o' white."""
        cdef Position position = self.acquire().start
        store(&self.game.chains, &position)
        return write_rows(&position)

    def copy(self):
        """An independent board with the same stones, rules and history."""
        cdef BoardCore twin = BoardCore.__new__(type(self))
        with cython.critical_section(self):
            copy_game(&twin.game, self.acquire())
        return twin

    def __eq__(self, other):
        if not isinstance(other, BoardCore):
            return NotImplemented
        cdef Chains ours, theirs
        # The walls tell the shapes apart.
        return self.snapshot(&ours) == (<BoardCore>other).snapshot(&theirs) and not memcmp(
            ours.color, theirs.color, sizeof(ours.color)
        )

    @cython.final
    cdef int snapshot(self, Chains* chains) except -1:
        """Copy the stones and return the side to move, both of one moment."""
        with cython.critical_section(self):
            chains[0] = self.acquire().chains
            return self.game.turn

    @cython.critical_section
    def _colors(self):
        """A byte per point, in reading order."""
        cdef Game* game = self.acquire()
        cdef char colors[CELLS]
        cdef int row, col, cols = game.start.cols
        for row in range(game.start.rows):
            for col in range(cols):
                colors[row * cols + col] = <char>game.chains.color[row * SIDE + col]
        return colors[:game.start.rows * cols]

    @cython.critical_section
    def _record(self):
        """The starting rows, the first side to move, and the moves for Moves.from_codes."""
        cdef Game* game = self.acquire()
        cdef Position start = game.start
        cdef int first_turn = game.first_turn
        codes = pack_moves(game)
        return write_rows(&start), first_turn, codes

    @cython.critical_section
    def _chains(self):
        """The raw arrays, for the tests that check their invariants."""
        cdef Chains chains = self.acquire().chains
        return dict(
            root=chains.root, next=chains.next, size=chains.size, contacts=chains.pseudo_liberties
        )


cdef int read_size(size, Position* empty) except -1:
    cdef Py_ssize_t row, rows, cols
    try:
        height, width = size if isinstance(size, (tuple, list)) else (size, size)
        rows, cols = clamped_index(height, NULL), clamped_index(width, NULL)
    except (TypeError, ValueError):
        raise TypeError("a size is an integer, or a pair of them: (rows, cols)") from None
    if not (1 <= rows <= SIDE and 1 <= cols <= SIDE):
        raise InputError(f"a board has 1 to {SIDE} rows and columns, not {rows}x{cols}")
    begin_position(empty)
    empty.rows, empty.cols = rows, cols
    for row in range(empty.rows):
        empty.points[EMPTY][row] = (1 << empty.cols) - 1
    return 0


cdef Rules read_rules(name) except *:
    if not isinstance(name, str):
        raise TypeError(f"rules are named by a string, not {type(name).__name__}")
    if name not in RULES_BY_NAME:
        raise InputError(f"unknown rules {quote(name)}: choose from {', '.join(RULES)}")
    return RULES_BY_NAME[name]


cdef inline int read_move(row, col, color) except -1:
    cdef int cell = cell_at(clamped_index(row, NULL), clamped_index(col, NULL))
    return cell if color is None else make_code(cell, read_color(color))


cdef int replay_or_undo(Game* game, Moves moves, int16_t* removed) except -1:
    cdef Py_ssize_t done, before = game.move_count
    cdef Verdict verdict
    reserve_moves(game, moves.count)
    try:
        if moves.count < LONG_REPLAY:
            verdict = make_moves(game, moves.codes, moves.count, removed)
        else:
            verdict = make_moves_without_gil(game, moves, removed)
    except BaseException:
        undo_to(game, before)
        raise
    if verdict != LEGAL:
        done = game.move_count - before
        undo_to(game, before)
        raise refusal(game, verdict, before + done + 1, moves.point(done), moves.base)
    return 0


cdef Verdict make_moves_without_gil(Game* game, Moves moves, int16_t* removed) except *:
    cdef Py_ssize_t done = 0, count
    cdef Verdict verdict = LEGAL
    while done < moves.count and verdict == LEGAL:
        count = min(moves.count - done, <Py_ssize_t>BLOCK)
        with nogil:
            verdict = make_moves(game, &moves.codes[done], count, &removed[2 * done])
        PyErr_CheckSignals()
        done += count
    return verdict


cdef object refusal(const Game* game, Verdict verdict, move_number, tuple point, int base):
    return illegal_move(
        REASONS[verdict], move_number, point, base, shape_of(game), RULES[game.rules]
    )


cdef tuple shape_of(const Game* game):
    return game.start.rows, game.start.cols


cdef int16_t* allocate_pairs(Py_ssize_t count) except NULL:
    cdef void* pairs = malloc((count + 1) * 2 * sizeof(int16_t))
    if pairs == NULL:
        raise MemoryError()
    return <int16_t*>pairs


cdef inline object removed_pair(const int16_t* removed):
    return BLACK_REMOVED[removed[0]] if removed[0] else WHITE_REMOVED[removed[1]]


cdef list list_points(const uint16_t* cells, int count):
    cdef list points = [None] * count
    cdef int index
    for index in range(count):
        points[index] = POINTS[cells[index]]
    return points
