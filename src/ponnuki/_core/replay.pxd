# Playing a batch of moves, all or none, and handing over what each removed.

from ponnuki._core.moves cimport Moves
from ponnuki._engine.game cimport Game, Verdict

# A NumPy int16 array of shape (count, 2), not yet filled.
cdef object new_pairs(Py_ssize_t count)

# The caller has the game to itself, and has reserved room for the moves. The counts go into
# `pairs`, which is a new_pairs() or a bytearray as long. From there they are copied to `target`:
# a list of the right length, a view from writable_pairs(), or None.
cdef int replay_or_undo(Game* game, Moves moves, object pairs, object target) except -1

# The error for the game's next move, which was refused. `base` is as in Moves.
cdef object refusal(const Game* game, Verdict verdict, tuple point, int base)
