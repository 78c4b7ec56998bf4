# Playing a batch of moves, and handing over what each removed. The caller has the game to
# itself, has reserved room for the moves, and undoes them if there is an error.

from ponnuki._core.moves cimport Moves
from ponnuki._engine.game cimport Game, Verdict

cdef enum:
    LONG_REPLAY = 1024  # from here on, it pays to let other threads run and to look for Ctrl-C

ctypedef int (*Replay)(Game* game, Moves moves, object target) except -1

# The targets: a list of the right length; a new_pairs(); a view from writable_pairs(); nothing.
cdef int into_list(Game* game, Moves moves, object target) except -1
cdef int into_new_array(Game* game, Moves moves, object target) except -1
cdef int into_users_array(Game* game, Moves moves, object target) except -1
cdef int into_nothing(Game* game, Moves moves, object target) except -1

# A NumPy int16 array of shape (count, 2), not yet filled.
cdef object new_pairs(Py_ssize_t count)

# The error for the game's next move, which was refused. `base` is as in Moves.
cdef object refusal(const Game* game, Verdict verdict, tuple point, int base)
