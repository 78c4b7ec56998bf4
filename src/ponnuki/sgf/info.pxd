from ponnuki.sgf.tree cimport Tree

# The codec that the game's CA names, or None.
cdef str declared_codec(Tree tree)

# The codec of a game's text. `declared` may be None.
cdef str choose_codec(Tree tree, str declared)

# Game.info. If `codec` is None it is chosen, should the text need one.
cdef dict read_info(Tree tree, str codec, str declared)
