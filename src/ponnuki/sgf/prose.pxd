# Finding the next game in the text that may stand around games.

from ponnuki.sgf.damage cimport is_property
from ponnuki.sgf.tokens cimport (
    CLOSE, CUT_VALUE, END, JUNK, NAME, NODE, OPEN, PB, PW, VALUE, Text, Token, at, changes_stones,
    is_letter, marks_a_root, next_token, read_name, skip_blanks, skip_letters,
)

cdef struct Start:
    int offset  # of the game's first token, or the text's length if there is no game
    bint is_bare  # the game lacks its '('
    bint is_root  # if bare: its first node is plainly a root

# What a run of properties holds, and the token that ends it.
cdef struct Run:
    bint is_root
    bint has_stones
    Token stop


cdef inline Start find_game(const Text* text, int offset) noexcept nogil:
    cdef int first = skip_blanks(text, offset)
    cdef bint is_file_start = offset == 0
    cdef unsigned char byte
    cdef Run run
    offset = first
    while offset < text.length:
        byte = text.bytes[offset]
        if byte == c"(" and opens_a_game(text, offset):
            return Start(offset, False, False)
        if is_property(text, skip_blanks(text, offset + 1) if byte == c";" else offset) or (
            is_file_start and offset == first and byte == c";" and is_node(text, offset)
        ):
            run = scan_run(text, offset + (byte == c";"))
            if is_bare_game(text, run, byte == c";", offset == first):
                return Start(offset, True, run.is_root)
            offset = max(run.stop.start, offset + 1)
            continue
        offset = skip_letters(text, offset) if is_letter(byte) else offset + 1
    return Start(text.length, False, False)


cdef inline Token after_rootless_trees(const Text* text, int offset) noexcept nogil:
    """The first token that is not part of a tree without a root. A ')' shows variations."""
    cdef int depth = 0
    cdef Token token = next_token(text, offset)
    while token.kind == OPEN or (depth and token.kind != END):
        if token.kind == NAME and starts_a_game(read_name(text, token.start, token.end)):
            break
        depth += (token.kind == OPEN) - (token.kind == CLOSE)
        token = next_token(text, token.end)
    return token


cdef inline bint starts_a_game(int name) noexcept nogil:
    return marks_a_root(name) or name in (PB, PW)


cdef inline bint is_node(const Text* text, int offset) noexcept nogil:
    """Is this ';' a node's, and not one of prose or of a smiley?"""
    offset = skip_blanks(text, offset + 1)
    offset = skip_blanks(text, skip_letters(text, offset))
    return at(text, offset) in b";()[\0"


cdef inline bint opens_a_game(const Text* text, int opening) noexcept nogil:
    cdef int offset = skip_blanks(text, opening + 1)
    if at(text, offset) != c";":
        return is_property(text, offset)
    if is_node(text, offset):
        return True
    # A game whose first property is damaged still has a ']' before any other bracket.
    while offset < text.length and text.bytes[offset] not in b"()]":
        offset += 1
    return at(text, offset) == c"]"


cdef inline Run scan_run(const Text* text, int offset) noexcept nogil:
    cdef Run run = Run(False, False, next_prose_token(text, offset))
    cdef int name
    while run.stop.kind in (NAME, VALUE):
        if run.stop.kind == NAME:
            name = read_name(text, run.stop.start, run.stop.end)
            run.is_root |= starts_a_game(name)
            run.has_stones |= changes_stones(name)
        run.stop = next_prose_token(text, run.stop.end)
    return run


cdef inline Token next_prose_token(const Text* text, int offset) noexcept nogil:
    """As next_token, but so that a '[' of prose hides no game, a "(;" cuts a value short.

    Such a token is empty, and stands at the cut.
    """
    cdef int start = skip_blanks(text, offset)
    if at(text, start) != c"[":
        return next_token(text, start)
    for offset in range(start, text.length):
        if text.bytes[offset] == c"]" and text.bytes[offset - 1] != c"\\":
            return Token(VALUE, start, offset + 1)
        if text.bytes[offset] == c"(" and at(text, skip_blanks(text, offset + 1)) == c";":
            return Token(CUT_VALUE, offset, offset)
    return Token(CUT_VALUE, text.length, text.length)


cdef inline bint is_bare_game(
    const Text* text, Run run, bint has_semicolon, bint is_first
) noexcept nogil:
    """Are these properties a game without its '(', and not prose that quotes some?"""
    cdef int inner
    if has_semicolon and is_first:
        return run.stop.kind != JUNK or run.is_root
    if run.stop.kind == NODE:
        return is_node(text, run.stop.start)
    if run.stop.kind == CLOSE:
        return run.is_root or has_semicolon or (is_first and run.has_stones)
    if run.stop.kind == OPEN and (run.is_root or run.has_stones):
        inner = skip_blanks(text, run.stop.start + 1)
        inner += at(text, inner) == c";"
        return not scan_run(text, inner).is_root
    # A character whose second byte is that of ']' leaves the real one over.
    return run.is_root and (run.stop.kind == CUT_VALUE or at(text, run.stop.start) == c"]")
