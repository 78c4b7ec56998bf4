"""Tokens to the properties of a game's main line. The grammar is FF[4]'s:

    GameTree = "(" Node {Node} {GameTree} ")"
    Node     = ";" {Property}
    Property = NAME VALUE {VALUE}

The main line is every node before the first ')', so a depth serves in place of a stack. After
an error the parse goes on, keeping nothing, to find where the next game starts.
"""

from cpython.exc cimport PyErr_CheckSignals

from ponnuki.sgf.syntax.damage cimport check_name, check_value, end_at_other_game
from ponnuki.sgf.syntax.prose cimport find_game
from ponnuki.sgf.syntax.reading cimport SIGNAL_STEPS, Value
from ponnuki.sgf.syntax.repairs cimport (
    is_stray_bracket, repaired_end, repaired_name, skip_if_diagram, skip_junk, skip_nameless,
)
from ponnuki.sgf.syntax.tokens cimport (
    C, CLOSE, CUT_VALUE, END, GC, JUNK, NAME, NO_NAME, NODE, NOWHERE, OPEN, VALUE, Text, Token, at,
    is_plain_move, next_token, read_name, skip_blanks, takes_a_number,
)

cdef enum:
    DEEPEST = 100_000
    LONGEST_SHORTCUT = 512  # moves, so that tokens, which look for Ctrl-C, still come


cdef int parse_game(Reading reading, Start start) except -1:
    reading.start, reading.offset = start.offset, start.offset + (not start.is_bare)
    while True:
        parse_trees(reading)
        reading.reached = max(reading.offset, reading.searched)
        if reading.error is not None and reading.other_game != NOWHERE:
            return end_at_other_game(reading)
        reading.end, reading.following = reading.offset, find_game(&reading.text, reading.offset)
        reading.reached = max(reading.reached, reading.following.offset)
        if at(&reading.text, reading.end) == c"[":
            reading.warn(reading.end, "a value follows the ')' that ends the game")
        if reading.following.is_root or not reading.following.is_bare:
            return 0
        reading.offset = reading.following.offset
        reading.fail(reading.offset, "nodes follow the ')' that ends the game")


cdef int parse_trees(Reading reading) except -1:
    """From after a '(' to after its ')'."""
    cdef Token token
    reading.depth = 1
    while reading.depth and (reading.error is None or reading.other_game == NOWHERE):
        if reading.on_main_line and reading.values:
            parse_plain_moves(reading)
        token = take_token(reading)
        if token.kind == NODE:
            start_node(reading)
        elif token.kind == NAME:
            parse_property(reading, token)
        elif token.kind == OPEN:
            open_tree(reading, token)
        elif token.kind == CLOSE:
            close_tree(reading)
        elif token.kind == JUNK:
            skip_junk(reading, token.start, token.end)
        elif token.kind == VALUE:
            skip_nameless(reading, token)
        elif token.kind == CUT_VALUE:
            return reading.fail(token.start, "the file is cut short: a '[' has no ']'")
        elif token.kind == END:
            return reading.fail(token.end - 1, "the file is cut short: the last ')' is missing")
    return 0


cdef inline Token take_token(Reading reading) except *:
    cdef Token token = next_token(&reading.text, reading.offset)
    reading.tokens += 1
    if reading.tokens % SIGNAL_STEPS == 0:
        PyErr_CheckSignals()
    reading.offset = token.end
    return token


cdef void parse_plain_moves(Reading reading) noexcept:
    """A shortcut, for speed alone, over nodes that start like ";B[pd]". It needs room for them."""
    cdef Text text = reading.text
    cdef Value* values = reading.values + reading.count
    cdef int following, offset = skip_blanks(&text, reading.offset), node = reading.node
    cdef int done = 0, most = min(reading.capacity - reading.count, <int>LONGEST_SHORTCUT)
    while done < most and is_plain_move(&text, offset):
        following = offset + 6
        if at(&text, following) != c";":
            following = skip_blanks(&text, following)
            if at(&text, following) == c"[":
                break
        node += 1
        values[done] = Value(text.bytes[offset + 1], offset + 1, node, offset + 3, offset + 5)
        done, offset = done + 1, following
    if done:
        start_node(reading)
        if done > 1:
            reading.node_opening = NOWHERE
        reading.node, reading.count, reading.has_stones = node, reading.count + done, True
        reading.offset = values[done - 1].end + 1


cdef int open_tree(Reading reading, Token token) except -1:
    cdef Token first = next_token(&reading.text, token.end)
    if first.kind == CLOSE:  # an empty variation is nothing
        reading.offset = first.end
        return 0
    reading.depth += 1
    reading.in_node, reading.node_opening = False, token.start
    if reading.depth > DEEPEST and reading.error is None:
        reading.fail(token.start, f"variations are nested more than {DEEPEST:,} deep")
    return skip_if_diagram(reading, token.start, first)


cdef void close_tree(Reading reading) noexcept:
    reading.depth -= 1
    reading.in_node, reading.node_opening = False, NOWHERE
    if 0 < reading.depth < reading.players_depth:  # each variation may name its own players
        reading.players_depth = 0
    if reading.diagram_depth:
        if reading.depth < reading.diagram_depth:
            reading.on_main_line, reading.diagram_depth = reading.error is None, 0
    elif reading.on_main_line or reading.depth < reading.shallowest:
        reading.on_main_line, reading.shallowest = False, reading.depth


cdef inline void start_node(Reading reading) noexcept:
    if reading.in_node:
        reading.node_opening = NOWHERE
    reading.node += 1
    reading.in_node, reading.swallowed_opening = True, NOWHERE


cdef int parse_property(Reading reading, Token token) except -1:
    cdef int name = read_name(&reading.text, token.start, token.end)
    if not reading.in_node:  # the ';' after a '(' is missing
        start_node(reading)
    if name == NO_NAME or token.end - token.start > 3:
        name = repaired_name(reading, token, name)
    if name != NO_NAME:
        check_name(reading, name, token.start)
        parse_values(reading, name, token.start)
    return 0


cdef int parse_values(Reading reading, int name, int name_start) except -1:
    cdef bint is_full = False
    cdef int end
    cdef Token token
    while at(&reading.text, skip_blanks(&reading.text, reading.offset)) == c"[":
        token = take_token(reading)
        if token.kind == CUT_VALUE:
            reading.offset = token.start  # for parse_trees to report
            return 0
        if is_full and is_stray_bracket(reading, token.start):
            return 0
        is_full = name in (C, GC) or takes_a_number(name)
        end = repaired_end(reading, name, token)
        reading.offset = end + (reading.text.bytes[end] == c"]")
        check_value(reading, name, token.start + 1, end)
        if reading.on_main_line:
            keep(reading, name, name_start, token.start + 1, end)
    return 0


cdef inline int keep(Reading reading, int name, int name_start, int start, int end) except -1:
    if reading.count == reading.capacity:
        reading.grow()
    reading.values[reading.count] = Value(name, name_start, reading.node, start, end)
    reading.count += 1
    return 0
