from ponnuki.sgf.prose cimport Start
from ponnuki.sgf.tokens cimport Text, Token

# One value of a property of the main line.
cdef struct Value:
    int name
    int name_start  # the values of one property share it
    int node  # 0 is the root
    int start  # the bytes between the brackets
    int end

# How far a parse may go to mend or to bound a game.
cdef enum Option:
    MEND_TEXT = 1  # a ']' that no SGF follows may be part of the text
    # A second root inside the game ends it at the first. Without this, each of a file's many
    # unclosed games would be parsed to the end of the file.
    SPLIT_AT_ROOTS = 2

cdef class Tree:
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
    cdef bint was_split  # it ends where another game starts
    # For the scanner to fill in, or None.
    cdef str declared  # the codec that the text is said to have
    cdef str codec  # the one that it is taken to have

    # The state of the parse.
    cdef int options, capacity, offset, depth
    cdef int node  # the number of the latest
    cdef bint in_node  # a property may come next
    cdef bint on_main_line
    cdef int shallowest  # the least depth since the main line ended, or 0
    cdef int diagram_depth  # that of the diagram being skipped, or 0
    cdef int node_opening  # the '(' that this node comes straight after, or NOWHERE
    cdef int swallowed_opening  # the "(;" that a value of this node ends in, or NOWHERE
    cdef int other_game  # the first '(' that seems to start another game, or NOWHERE
    cdef bint has_root, has_stones
    cdef int players_depth  # at which this line first named a player, or 0
    cdef int searched  # by end_of_unescaped

    cdef int parse(self, Start start) except -1
    cdef int parse_trees(self) except -1
    cdef int parse_plain_moves(self) except -1
    cdef int open_tree(self, Token token) except -1
    cdef void close_tree(self) noexcept
    cdef void start_node(self) noexcept
    cdef int parse_property(self, Token token) except -1
    cdef int parse_values(self, int name, int name_start) except -1
    cdef int keep(self, int name, int name_start, int start, int end) except -1
    cdef int mended_name(self, Token token) except -1
    cdef int number_end(self, int start, int bracket) except -1
    cdef int mended_end(self, int bracket) except -1
    cdef bint is_stray_opening(self, Token token) except -1
    cdef int check_name(self, int name, int offset) except -1
    cdef int check_value(self, int start, int end) except -1
    cdef int skip_junk(self, Token token) except -1
    cdef int skip_nameless(self, Token token) except -1
    cdef int note_other_game(self, int opening) except -1
    cdef int split(self) except -1
    cdef int warn(self, int offset, str text) except -1
    cdef int fail(self, int offset, str cause) except -1
    cdef str quoted(self, int start, int end)

cdef Tree parse_game(Text text, Start start, int options)
