# Finding the next game in the text that may stand around games.

from ponnuki.sgf.syntax.tokens cimport (
    CLOSE, CUT_VALUE, END, JUNK, NAME, NODE, OPEN, PB, PW, VALUE, Kind, Text, Token, at,
    changes_stones, is_letter, is_property, marks_a_root, next_token, read_name, skip_blanks,
    skip_letters,
)

cdef struct Start:
    int offset  # of the game's first token, or the text's length if there is no game
    bint is_bare  # the game lacks its '('
    bint is_root  # if bare: its first node is plainly a root

# Properties in a row, such as "SZ[9]AB[aa]", found outside any game.
cdef struct Properties:
    bint is_root
    bint has_stones
    Kind stop_kind  # of the token that follows them
    int stop


cdef inline Start find_game(const Text* text, int offset) noexcept nogil:
    cdef int first = skip_blanks(text, offset)
    cdef bint is_file_start = offset == 0
    cdef unsigned char byte
    cdef Properties found
    offset = first
    while offset < text.length:
        byte = text.bytes[offset]
        if byte == c"(" and opens_a_game(text, offset):
            return Start(offset, False, False)
        if is_property(text, skip_blanks(text, offset + 1) if byte == c";" else offset) or (
            is_file_start and offset == first and byte == c";" and is_node(text, offset)
        ):
            found = scan_properties(text, offset + (byte == c";"))
            if is_bare_game(text, found, byte == c";", offset == first):
                return Start(offset, True, found.is_root)
            offset = max(found.stop, offset + 1)
            continue
        offset = skip_letters(text, offset) if is_letter(byte) else offset + 1
    return Start(text.length, False, False)


cdef inline Token after_rootless_trees(const Text* text, int offset) noexcept nogil:
    """The first token after trees like "(;B[aa])". If it is a ')', they were variations."""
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


cdef inline Properties scan_properties(const Text* text, int offset) noexcept nogil:
    cdef Token token = next_prose_token(text, offset)
    cdef bint is_root = False, has_stones = False
    cdef int name
    while token.kind in (NAME, VALUE):
        if token.kind == NAME:
            name = read_name(text, token.start, token.end)
            is_root |= starts_a_game(name)
            has_stones |= changes_stones(name)
        token = next_prose_token(text, token.end)
    return Properties(is_root, has_stones, token.kind, token.start)


cdef inline Token next_prose_token(const Text* text, int offset) noexcept nogil:
    """As next_token, but a value is cut at "(;", or "see A[1 (;B[aa])" would hide a game."""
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
    const Text* text, Properties found, bint has_semicolon, bint is_first
) noexcept nogil:
    """Are these properties a game without its '(', and not prose that quotes some?"""
    cdef int inner
    if has_semicolon and is_first:
        return found.stop_kind != JUNK or found.is_root
    if found.stop_kind == NODE:
        return is_node(text, found.stop)
    if found.stop_kind == CLOSE:
        return found.is_root or has_semicolon or (is_first and found.has_stones)
    if found.stop_kind == OPEN and (found.is_root or found.has_stones):
        inner = skip_blanks(text, found.stop + 1)
        inner += at(text, inner) == c";"
        return not scan_properties(text, inner).is_root
    # In Shift-JIS, "PB[ゾ]" has the bytes of "PB[\x83]]", and so seems to have a spare ']'.
    return found.is_root and (found.stop_kind == CUT_VALUE or at(text, found.stop) == c"]")
