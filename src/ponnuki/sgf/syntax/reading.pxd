from ponnuki.sgf.syntax.prose cimport Start
from ponnuki.sgf.syntax.tokens cimport Text

cdef enum:
    SIGNAL_STEPS = 4096  # a loop over a game's tokens or values looks for Ctrl-C this often

# One value of a property of the main line.
cdef struct Value:
    int name
    int name_start  # the values of one property share it
    int node  # 0 is the root
    int start  # the bytes between the brackets
    int end

# One way to read the text of one game.
cdef class Reading:
    # The result. With an error, `values` are those before it.
    cdef Text text
    cdef Value* values
    cdef int count
    cdef int start, end  # the game's bytes
    cdef Start following  # the next game
    cdef int reached  # how far the parse looked
    cdef str error  # or None
    cdef int error_offset
    cdef dict warnings  # each text, and the offset at which it first applied
    cdef bint is_grammatical  # nothing in it was skipped or refused
    cdef bint was_cut_off  # it has no last ')', and ends where another game starts
    cdef str declared  # the codec that the text is said to have, or None
    cdef str codec  # the one that it is taken to have, or None until that is needed

    # The grammar's state.
    cdef int capacity, offset, depth, tokens
    cdef int node  # the number of the latest
    cdef bint in_node  # a property may come next
    cdef bint on_main_line

    # The repairs' state.
    cdef bint allows_bare_brackets  # "C[Ann [3d]: hi]" is one value
    cdef int searched  # how far the end of such a value has been looked for
    cdef int diagram_depth  # that of the diagram being skipped, or 0

    # What is kept to notice damage.
    cdef bint is_hurried  # a second root inside the game ends it, with no look at what follows
    cdef int shallowest  # the least depth since the main line ended, or 0
    cdef int node_opening  # the '(' that this node comes straight after, or NOWHERE
    cdef int swallowed_opening  # the "(;" that a value of this node ends in, or NOWHERE
    cdef int other_game  # the first '(' that seems to start another game, or NOWHERE
    cdef bint has_root, has_stones
    cdef int players_depth  # at which this variation first named a player, or 0

    cdef int grow(self) except -1  # make room for more values
    cdef int warn(self, int offset, str text) except -1
    cdef int fail(self, int offset, str cause) except -1  # only the first error is kept
    cdef str quoted(self, int start, int end)
