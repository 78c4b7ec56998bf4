# What the parse does where the grammar fails. docs/sgf-repairs.md lists these repairs.

from ponnuki.sgf.syntax.damage cimport before_name, check_value, find_zeros
from ponnuki.sgf.syntax.reading cimport Reading
from ponnuki.sgf.syntax.tokens cimport (
    GM, NAME, NO_NAME, NOWHERE, RN, SZ, Text, Token, at, changes_stones, closing_bracket, find,
    is_capital, is_digit, is_property, is_small, marks_a_root, read_name, skip_blanks,
    skip_letters, takes_a_number,
)


cdef inline int note_repair(Reading reading, int offset, str warning) except -1:
    reading.is_grammatical = False
    return reading.warn(offset, warning) if reading.on_main_line else 0


cdef inline int skip_junk(Reading reading, int start, int end) except -1:
    # In "(;GM1]FF[4]" no value has been read yet, so none can have ended too early.
    cdef bint is_harmless = reading.count == 0 and is_property(&reading.text, end)
    reading.is_grammatical, reading.offset = False, end
    if find_zeros(&reading.text, start, end) != NOWHERE:
        reading.warn(start, "skipped a run of zero bytes, which may have been moves")
    elif reading.on_main_line and reading.text.bytes[start] == c"]" and not is_harmless:
        reading.fail(start, "a ']' closes nothing")
    elif reading.on_main_line:
        reading.warn(start, f"skipped {reading.quoted(start, end)}: it is not SGF")
    return 0


cdef inline bint is_stray_bracket(Reading reading, int bracket) except -1:
    """Skip the first '[' of "[;B[aa]", which stands where no value belongs."""
    if at(&reading.text, bracket + 1) == c"[" or not sgf_resumes(&reading.text, bracket + 1):
        return False
    skip_junk(reading, bracket, bracket + 1)
    return True


cdef inline int skip_nameless(Reading reading, Token value) except -1:
    """A value without a property is junk, unless it may be a lost stone, as in "AB[aa],[bb]"."""
    cdef int start = value.start + 1, end = value.end - 1
    if is_stray_bracket(reading, value.start):
        return 0
    check_value(reading, NO_NAME, start, end)
    if reading.on_main_line and end - start == 2 and has_point(&reading.text, start):
        point = reading.quoted(start, end)
        return reading.fail(value.start, f"the point {point} belongs to no property")
    return skip_junk(reading, value.start, value.end)


cdef inline int skip_if_diagram(Reading reading, int opening, Token first) except -1:
    """Sina puts diagrams, which restart from move 1, inside the main line: "(RN[1];B[pd])"."""
    if reading.on_main_line and first.kind == NAME:
        if read_name(&reading.text, first.start, first.end) == RN:
            reading.warn(opening, "skipped a diagram, which opens with RN and no ';'")
            reading.on_main_line, reading.diagram_depth = False, reading.depth
    return 0


cdef inline int repaired_name(Reading reading, Token token, int name) except -1:
    """For a name that is long or has no capital. With NO_NAME, the parse goes on after it."""
    cdef const unsigned char* letters = reading.text.bytes + token.start
    cdef int index, length = token.end - token.start
    if length > 3 and letters[0] in b"BW" and is_capital(letters[3]):
        if has_point(&reading.text, token.start + 1):  # "WbbWL[15]" was "W[bb]WL[15]"
            skip_junk(reading, token.start, token.start + 3)
            return NO_NAME
    if name == NO_NAME and length <= 2:
        for index in range(length):
            name = name << 8 | letters[index] ^ 32
        reading.is_grammatical = False
        if changes_stones(name) or marks_a_root(name):
            note_repair(reading, token.start, "read a name in small letters as if in capitals")
    return name


cdef inline int repaired_end(Reading reading, int name, Token value) except -1:
    """Where a value ends: at the token's ']', unless one is missing or was not escaped."""
    cdef int end = value.end - 1, bracket = end
    if takes_a_number(name):
        end = end_of_number(&reading.text, value.start + 1, bracket)
        if end != bracket:
            note_repair(reading, end, "put back the ']' of a number")
            return end
    if reading.allows_bare_brackets and not (changes_stones(name) or name in (GM, SZ)):
        if bracket >= reading.searched:  # or each value would search the same text again
            end = end_of_unescaped(&reading.text, bracket, &reading.searched)
        if end != bracket:
            text = reading.quoted(bracket, end)
            note_repair(reading, bracket, f"took {text} for text with a bare ']'")
    return end


cdef inline int end_of_number(const Text* text, int start, int bracket) noexcept nogil:
    """The ';' of "BL[15;W[aa]", or else the value's own ']'."""
    cdef int end = start
    while is_digit(text.bytes[end]) or text.bytes[end] in b"+-.":
        end += 1
    end = skip_blanks(text, end)
    return end if end < bracket and text.bytes[end] == c";" and sgf_resumes(text, end) else bracket


cdef inline int end_of_unescaped(const Text* text, int bracket, int* searched) noexcept nogil:
    """The last ']' of "C[Ann [3d]: hi]", given the first.

    That is the first one after which SGF resumes, or else the last one that a ')' follows.
    The search stops at the next property, and leaves its place in `searched`.
    """
    cdef int opening, following, best = bracket
    while not sgf_resumes(text, bracket + 1):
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


cdef inline bint sgf_resumes(const Text* text, int offset) noexcept nogil:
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


cdef inline bint has_point(const Text* text, int offset) noexcept nogil:
    return is_small(at(text, offset)) and is_small(at(text, offset + 1))
