"""The Board's methods that go straight to the engine. See board.pxd for the locking."""

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int16_t, uint8_t, uint16_t
from libc.string cimport memcmp

from ponnuki._core.arguments cimport read_color, read_move, read_mover, read_point, read_size
from ponnuki._core.moves cimport LONG_REPLAY, Moves, read_array, read_codes, read_moves
from ponnuki._core.position cimport read_position, write_rows
from ponnuki._core.replay cimport new_array, refusal, replay_or_undo
from ponnuki._core.results cimport POINTS, list_points, point_set, removed_pair
from ponnuki._core.rules cimport name_of, read_rules
from ponnuki._engine.chains cimport Chains, list_liberties, list_removed, list_stones, store
from ponnuki._engine.codes cimport CODE_BYTES, make_code
from ponnuki._engine.game cimport (
    LEGAL, Verdict, copy_game, free_game, make_move, reserve_moves, start_game, store_moves,
    undo_to,
)
from ponnuki._engine.grid cimport BLACK, CELLS, EMPTY, PASS, SIDE, WHITE
from ponnuki._engine.key cimport KEY_BYTES, write_key
from ponnuki._engine.legal cimport find_ko, list_legal, try_code
from ponnuki._engine.reach cimport count_area

from _thread import RLock
from os import getpid

from ponnuki._core.results import moves_of
from ponnuki.arrays import writable_pairs
from ponnuki.errors import PonnukiError


cdef class Board:
    # This form of docstring is how a C type gives inspect.signature its arguments.
    """Board(size=19, *, rules='contest')\n--\n\n"""

    def __dealloc__(self):
        free_game(&self.game)

    def __init__(self, size=SIDE, *, rules="contest"):
        cdef Position start
        read_size(size, &start)
        restart(self, &start, BLACK, read_rules(rules))

    @classmethod
    def from_rows(cls, position, *, turn=BLACK, rules="contest"):
        """A board that starts from `position`, with no history. Of a Board it takes the stones."""
        return new_board(cls, position, turn, rules)

    @cython.critical_section
    def play(self, row, col, color=None):
        """Play a stone, by default of the side to move. Return (black, white) removed."""
        cdef size_t code = read_move(row, col, color)
        cdef int16_t removed[2]
        cdef Verdict verdict = make_move(acquire(self, 1), code, removed)
        if verdict != LEGAL:
            raise refusal(&self.game, verdict, (row, col), 0)
        return removed_pair(removed[0], removed[1])

    @cython.critical_section
    def pass_turn(self, color=None):
        """Pass, by default for the side to move."""
        cdef size_t code = make_code(PASS, read_mover(color))
        cdef int16_t removed[2]
        make_move(acquire(self, 1), code, removed)

    @cython.critical_section
    def undo(self):
        """Take back the last move or pass."""
        if acquire(self, 0).move_count == 0:
            raise PonnukiError("there is no move to undo")
        undo_to(&self.game, self.game.move_count - 1)

    def replay(self, moves, *, color=None):
        """Play points, None for a pass, or (color, point or None) pairs.

        `color` plays every move that names none; by default the sides take turns.
        Return (black, white) removed by each move.
        """
        cdef int mover = read_mover(color)
        cdef Moves batch = moves if type(moves) is Moves else read_moves(moves, 0, mover)
        return replay_locked(self, batch, None, [None] * batch.count)

    def replay_array(self, moves, out=None):
        """Play an (n, 2) integer array of moves, in which (-1, -1) is a pass.

        Return (black, white) removed by each: in `out`, a writable int16 buffer of the same
        shape, or else in a new NumPy array. A long replay lets other threads run.
        """
        cdef Moves batch = read_array(moves, 0, EMPTY)
        if out is None:
            return replay_locked(self, batch, new_array((batch.count, 2), "int16"), None)
        replay_locked(self, batch, None, writable_pairs(out, batch.count))
        return out

    @cython.critical_section
    def is_legal(self, row, col, color=None):
        """Would play() accept this move?"""
        cdef size_t code = read_move(row, col, color)
        return try_code(acquire(self, 1), code) == LEGAL

    @cython.critical_section
    def legal_moves(self):
        """The points where the side to move may play, in reading order."""
        cdef uint16_t cells[CELLS]
        return list_points(cells, list_legal(acquire(self, 1), cells))

    @cython.critical_section
    def __getitem__(self, point):
        if not isinstance(point, tuple) or len(point) != 2:
            raise TypeError("a board is indexed by a row and a column: board[row, col]")
        cdef size_t cell = acquire_at(self, point[0], point[1])
        return self.game.chains.color[cell]

    @cython.critical_section
    def chain(self, row, col):
        """The stones of the chain at a point: none if the point is empty."""
        cdef uint16_t stones[CELLS]
        cdef size_t cell = acquire_at(self, row, col)
        return point_set(stones, list_stones(&self.game.chains, cell, stones))

    @cython.critical_section
    def liberties(self, row, col):
        """The liberties of the chain at a point: none if the point is empty."""
        cdef uint16_t liberties[CELLS]
        cdef size_t cell = acquire_at(self, row, col)
        return point_set(liberties, list_liberties(&self.game.chains, cell, liberties))

    @cython.critical_section
    def last_removed(self):
        """The points that the last move cleared."""
        cdef uint16_t stones[CELLS]
        cdef Game* game = acquire(self, 0)
        if game.length == 0:
            return frozenset()
        return point_set(stones, list_removed(&game.chains, game.journal + game.length, stones))

    @property
    def turn(self):
        """The side to move: BLACK or WHITE."""
        with cython.critical_section(self):
            return acquire(self, 0).turn

    @property
    def shape(self):
        """(rows, cols)."""
        with cython.critical_section(self):
            return acquire(self, 0).start.rows, self.game.start.cols

    @property
    def rules(self):
        """The usual name of the rule set."""
        with cython.critical_section(self):
            return name_of(acquire(self, 0).rules)

    @property
    def moves(self):
        """A new list with a (color, point) pair for each move. The point of a pass is None."""
        with cython.critical_section(self):
            return moves_of(stored_moves(acquire(self, 0)))

    @property
    def removed(self):
        """(black, white) removed so far."""
        with cython.critical_section(self):
            return acquire(self, 0).chains.removed[BLACK], self.game.chains.removed[WHITE]

    @property
    def ko(self):
        """The point where the side to move may not retake a ko at once, or None."""
        with cython.critical_section(self):
            return POINTS[find_ko(acquire(self, 1))]

    @cython.critical_section
    def key(self):
        """Bytes that are equal exactly when the shape, stones, turn and ko are."""
        cdef uint8_t key[KEY_BYTES]
        return key[:write_key(acquire(self, 1), key)]

    def area(self):
        """(black, white): each color's stones, and the empty points that reach it alone."""
        cdef Position stones
        read_stones(self, &stones)
        return count_area(&stones, BLACK), count_area(&stones, WHITE)

    def rows(self):
        """The stones as a string per row: '.' empty, 'x' black, 'o' white."""
        cdef Position stones
        read_stones(self, &stones)
        return write_rows(&stones)

    def __eq__(self, other):
        if not isinstance(other, Board):
            return NotImplemented
        cdef Position ours, theirs
        with cython.critical_section(self):
            our_turn = stones_and_turn(acquire(self, 0), &ours)
        with cython.critical_section(other):
            their_turn = stones_and_turn(acquire(<Board>other, 0), &theirs)
        return our_turn == their_turn and memcmp(&ours, &theirs, sizeof(Position)) == 0


def new_board(cls, position, turn, rules):
    """What Board.from_rows does, even if a subclass has overridden it."""
    cdef Board board = Board.__new__(cls)
    cdef Position start
    read_stones(position, &start)
    restart(board, &start, read_color(turn), read_rules(rules))
    return board


def copy_board(Board board not None):
    """A board of the same class with the same game, and no other attributes."""
    cdef Board twin = Board.__new__(type(board))
    with cython.critical_section(board):
        if not copy_game(&twin.game, acquire(board, 0)):
            raise MemoryError()
    return twin


def describe(Board board not None):
    """The rows, the side to move and the rules, all of one moment."""
    cdef Position stones
    with cython.critical_section(board):
        turn, rules = stones_and_turn(acquire(board, 0), &stones), name_of(board.game.rules)
    return write_rows(&stones), turn, rules


def record(Board board not None):
    """The starting rows, the first side to move, and the stored codes of the moves."""
    cdef Position start
    with cython.critical_section(board):
        start, first_turn = acquire(board, 0).start, board.game.first_turn
        codes = stored_moves(&board.game)
    return write_rows(&start), first_turn, codes


def replay_codes(Board board not None, bytes codes not None):
    """Play stored codes."""
    replay_locked(board, read_codes(codes), None, None)


def raw_chains(Board board not None):
    """The engine's arrays, for the tests that check their invariants."""
    cdef Chains chains
    with cython.critical_section(board):
        chains = acquire(board, 0).chains
    return chains


cdef int prepare(Board board, size_t moves) except -1:
    await_replay(board)
    if board.game.start.rows == 0:
        raise RuntimeError("the board's __init__ was never called")
    if moves and not reserve_moves(&board.game, moves):
        raise MemoryError()
    return 0


cdef int acquire_at(Board board, row, col) except -1:
    """Acquire the game, and return the cell of a point on the board."""
    cdef int cell = read_point(row, col, &acquire(board, 0).start)
    acquire(board, 0)  # again, because reading an integer may run Python code
    return cell


cdef int await_replay(Board board) except -1:
    while board.replaying is not None:
        lock, process = replaying = board.replaying
        if process != getpid():
            raise RuntimeError("the board was in the middle of a replay when this process forked")
        with lock:
            if board.replaying is replaying:  # re-entered, from a signal handler
                raise RuntimeError("the board is in the middle of a replay")
    return 0


cdef int restart(Board board, const Position* start, int turn, Rules rules) except -1:
    with cython.critical_section(board):
        await_replay(board)
        if not start_game(&board.game, start, turn, rules):
            raise MemoryError()
    return 0


cdef object replay_locked(Board board, Moves moves, object pairs, object target):
    """See replay_or_undo. Return the target, or without one the pairs."""
    if pairs is None:
        pairs = PyByteArray_FromStringAndSize(NULL, moves.count * 2 * sizeof(int16_t))
    if moves.count < LONG_REPLAY:
        with cython.critical_section(board):
            replay_or_undo(acquire(board, moves.count), moves, pairs, target)
    else:
        lock = RLock()
        replaying = lock, getpid()
        with lock, cython.critical_section(board):
            acquire(board, moves.count)
            board.replaying = replaying
            try:
                replay_or_undo(&board.game, moves, pairs, target)
            finally:
                board.replaying = None
    return pairs if target is None else target


cdef int read_stones(object source, Position* position) except -1:
    if not isinstance(source, Board):
        return read_position(source, position)
    with cython.critical_section(source):
        stones_and_turn(acquire(<Board>source, 0), position)
    return 0


cdef int stones_and_turn(const Game* game, Position* stones) noexcept:
    stones[0] = game.start
    store(&game.chains, stones)
    return game.turn


cdef bytes stored_moves(const Game* game):
    cdef bytes codes = PyBytes_FromStringAndSize(NULL, CODE_BYTES * game.move_count)
    store_moves(game, codes)
    return codes
