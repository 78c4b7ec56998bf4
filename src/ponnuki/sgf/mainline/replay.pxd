from ponnuki.sgf.syntax.reading cimport Reading

# Returns the packed game and the first fault in Go; either may be None. The game is as far as the
# fault: (shape, codes, captures, setups), as _core/setups.pxd describes them. The fault is
# (offset, cause, reason, move number), in which the reason is None unless a move is illegal.
cdef tuple replay(Reading reading)
