from ponnuki.sgf.syntax.prose cimport Start
from ponnuki.sgf.syntax.reading cimport Reading
from ponnuki.sgf.syntax.tokens cimport Family, Text

# What the choices for the games of one text share.
cdef class Chooser:
    cdef Text text
    cdef Start start  # of the game to read next
    cdef str codec  # of all the text, whatever CA says, or None
    cdef bint has_utf8_mark  # the next game follows one, which takes the place of its CA
    cdef long long bytes_read  # by all parses
    cdef Family last_family  # of the game before

cdef Reading best_reading(Chooser chooser)

# The codec of a game's text. It is chosen on the first call, and kept in the reading.
cdef str codec_of(Reading reading)
