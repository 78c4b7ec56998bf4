from ponnuki.sgf.syntax.reading cimport Reading

# Game.info: the root's properties, and the game information of the first node that has any.
cdef dict read_info(Reading reading)
