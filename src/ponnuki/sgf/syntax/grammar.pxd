from ponnuki.sgf.syntax.prose cimport Start
from ponnuki.sgf.syntax.reading cimport Reading

# Fill in a new reading, which has its text, with the game that starts there.
cdef int parse_game(Reading reading, Start start) except -1
