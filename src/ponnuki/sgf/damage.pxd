# The signs by which damage is told from text. None of them changes how a valid record is read.

from ponnuki.sgf.tokens cimport (
    Text, at, closing_bracket, find, is_blank, is_capital, is_digit, is_letter, is_small,
    read_name, skip_blanks, skip_letters,
)

cdef enum:
    NOWHERE = -1
    LONGEST_TAIL = 64  # how far from its end a value is searched for a swallowed property


cdef inline bint is_property(const Text* text, int offset) noexcept nogil:
    """Is this "SZ[" or "SiZe[", and not a word of prose such as "Lee[9p]"?"""
    cdef int end = skip_letters(text, offset)
    return (
        is_capital(at(text, offset))
        and at(text, skip_blanks(text, end)) == c"["
        and (end == offset + 1 or read_name(text, offset, end) > 255)
    )


cdef inline bint is_bare_move(const Text* text, int start, int end) noexcept nogil:
    """Does this name start with a move that has lost both brackets, as "WbbWL" does?"""
    return (
        end - start > 3
        and text.bytes[start] in b"BW"
        and is_small(text.bytes[start + 1])
        and is_small(text.bytes[start + 2])
        and is_capital(text.bytes[start + 3])
    )


cdef inline int find_zeros(const Text* text, int start, int end) noexcept nogil:
    """Where two zero bytes stand together, as a failed disk or download leaves them."""
    while True:
        start = find(text, 0, start, end) + 1
        if start >= end:
            return NOWHERE
        if text.bytes[start] == 0:
            return start - 1


cdef inline int unclosed_bracket(const Text* text, int start, int end) noexcept nogil:
    """A '[' near the end of a value, which the value's own ']' may have been meant for."""
    cdef int offset = end - 1
    while offset >= max(start, end - LONGEST_TAIL) and text.bytes[offset] != c"]":
        if text.bytes[offset] == c"[":
            return offset
        offset -= 1
    return NOWHERE


cdef inline int before_blanks(const Text* text, int offset) noexcept nogil:
    """The last byte before `offset` that is not a blank."""
    offset -= 1
    while is_blank(at(text, offset)):
        offset -= 1
    return offset


cdef inline int before_name(const Text* text, int bracket) noexcept nogil:
    """The last byte that is not a blank before the name of this '['."""
    cdef int offset = before_blanks(text, bracket)
    while is_letter(at(text, offset)):
        offset -= 1
    return before_blanks(text, offset + 1)


cdef inline int swallowed_game(const Text* text, int bracket) noexcept nogil:
    """The '(' of "(;GM[", given its '['."""
    cdef int node = before_name(text, bracket), opening = before_blanks(text, node)
    if at(text, node) == c";" and at(text, opening) == c"(" and is_letter(at(text, bracket - 1)):
        return opening
    return NOWHERE


cdef inline bint swallowed_stones(const Text* text, int bracket, int end) noexcept nogil:
    """Do the bytes around this '[' look like a move, a setup or a size: "B[aa", "SZ[9"?"""
    cdef int last = before_blanks(text, bracket), length = end - bracket - 1
    cdef unsigned char letter = at(text, last), previous = at(text, last - 1)
    if letter == c"Z" and previous == c"S":
        return is_digit(text.bytes[bracket + 1])
    if letter in b"BW" or (letter == c"E" and previous == c"A") or (
        letter in b"bw" and previous == c";"
    ):
        return length == 0 or (length in (2, 5) and is_small(text.bytes[bracket + 1]))
    return False


cdef inline bint record_resumes(const Text* text, int offset) noexcept nogil:
    """Is there only punctuation from here to a value, a property or the end of the last game?"""
    cdef bint has_closed = False
    offset = skip_blanks(text, offset)
    if at(text, offset) == c"[":
        return True
    while at(text, offset) in b";()":
        has_closed |= text.bytes[offset] == c")"
        offset = skip_blanks(text, offset + 1)
    if is_capital(at(text, offset)) and at(text, skip_letters(text, offset)) == c"[":
        return True  # an old long name too, such as "White["
    return is_property(text, offset) or (has_closed and offset >= text.length)


cdef inline bint opens_a_value(const Text* text, int bracket) noexcept nogil:
    """Is this '[' a property's, and not one of prose, as in "Ann [3d]"?"""
    return is_capital(at(text, bracket - 1)) or at(text, before_name(text, bracket)) == c";"


cdef inline int end_of_unescaped(const Text* text, int bracket, int* searched) noexcept nogil:
    """The ']' that ends a text whose writer escaped none, given the first that could.

    That is the first one after which the record resumes, or else the last one that a ')'
    follows. The search stops at the next property, and leaves its place in `searched`.
    """
    cdef int opening, following, best = bracket
    while not record_resumes(text, bracket + 1):
        if at(text, skip_blanks(text, bracket + 1)) == c")":
            best = bracket
        following = searched[0] = closing_bracket(text, bracket + 1)
        opening = find(text, c"[", bracket, following)
        while opening < following and not opens_a_value(text, opening):
            opening = find(text, c"[", opening + 1, following)
        if opening < following or following == text.length:
            return best
        bracket = following
    return bracket
