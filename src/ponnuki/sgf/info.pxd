from ponnuki.sgf.tree cimport Tree

# The codec that the game's CA names, or None.
cdef str declared_codec(Tree tree)

# The codec of a game's text. It is chosen on the first call, and kept in the tree.
cdef str codec_of(Tree tree)

# Game.info.
cdef dict read_info(Tree tree)
