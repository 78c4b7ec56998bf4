from libc.stdint cimport uint8_t

from ponnuki._engine.chains cimport Chains
from ponnuki._engine.grid cimport CELLS
from ponnuki.sgf.tree cimport Tree, Value

cdef class MainLine:
    # The result. With an error, it is the game as far as that.
    cdef int rows, cols  # 0 if the game has no board that can be used
    cdef list captures  # a pair for each move
    # For the start, and for each later setup that changes something:
    # (the moves before it, the rows of text, the side to move).
    cdef list starts
    cdef str error  # or None
    cdef int error_offset
    cdef str reason  # of an IllegalMoveError, or None if the error is not a move's

    # The state of the replay.
    cdef Tree tree
    cdef Chains chains
    cdef uint8_t* stored  # the moves' codes
    cdef int move_count
    cdef int turn  # EMPTY until a move or PL tells
    cdef int handicap, handicap_offset
    # Setup gathers here until a move or the end. It is pending if `setup_offset` is not NOWHERE.
    cdef int setup_offset
    cdef int setup_turn
    cdef uint8_t setup[CELLS]  # the colors to be
    cdef int set_by[CELLS]  # the last node that named the point, counted from 1

    cdef bytes codes(self)
    cdef int read(self) except -1
    cdef int read_header(self) except -1
    cdef int read_game_type(self, const Value* value) except -1
    cdef tuple read_size(self, const Value* value)
    cdef int read_node(self, const Value* first, const Value* end) except -1
    cdef int read_turn(self, const Value* value) except -1
    cdef int read_stones(self, const Value* value) except -1
    cdef int set_point(self, const Value* value, int cell) except -1
    cdef int begin_setup(self, const Value* value) except -1
    cdef int apply_setup(self) except -1
    cdef tuple row_texts(self)
    cdef int play(self, const Value* value) except -1
    cdef int read_move(self, const Value* value) except -1
    cdef int refuse_move(self, const Value* value, str fault, str reason) except -1
    cdef int finish(self) except -1
    cdef bytes squeezed(self, const Value* value)
    cdef str quoted(self, const Value* value)

cdef MainLine replay_tree(Tree tree)
