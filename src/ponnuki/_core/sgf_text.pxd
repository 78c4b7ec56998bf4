# The lexical side of SGF: where records start and where values end. Offsets index the text,
# and any offset may be read: past the end, at() gives 0.

from libc.string cimport memchr

cdef struct Text:
    const unsigned char* bytes
    Py_ssize_t length
    # The second byte of a character may be '\' or ']', as in Shift-JIS, GBK and Big5.
    bint double_byte


cdef inline unsigned char at(const Text* text, Py_ssize_t offset) noexcept nogil:
    return text.bytes[offset] if offset < text.length else 0


cdef inline bint is_capital(unsigned char byte) noexcept nogil:
    return c"A" <= byte <= c"Z"


cdef inline bint is_letter(unsigned char byte) noexcept nogil:
    return c"a" <= byte | 32 <= c"z"


cdef inline Py_ssize_t skip_blanks(const Text* text, Py_ssize_t offset) noexcept nogil:
    while offset < text.length and text.bytes[offset] <= c" ":
        offset += 1
    return offset


cdef inline Py_ssize_t skip_letters(const Text* text, Py_ssize_t offset) noexcept nogil:
    while is_letter(at(text, offset)):
        offset += 1
    return offset


cdef inline Py_ssize_t find(
    const Text* text, int byte, Py_ssize_t start, Py_ssize_t end
) noexcept nogil:
    """The first such byte from `start` on, or `end`."""
    cdef const void* found = memchr(text.bytes + start, byte, end - start)
    return <const unsigned char*>found - text.bytes if found else end


cdef inline bint is_property(const Text* text, Py_ssize_t offset) noexcept nogil:
    return is_capital(at(text, offset)) and at(text, skip_letters(text, offset)) == c"["


cdef inline bint is_node(const Text* text, Py_ssize_t offset) noexcept nogil:
    """Is this a ';' that starts a node, and not one of prose or of a smiley?"""
    if at(text, offset) != c";":
        return False
    offset = skip_blanks(text, offset + 1)
    if is_letter(at(text, offset)):
        offset = skip_blanks(text, skip_letters(text, offset))
    return at(text, offset) in b";()[\0"


cdef inline bint only_syntax(const Text* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """Is there nothing in this range but punctuation, and then perhaps a property's name?"""
    while start < end and (text.bytes[start] <= c" " or text.bytes[start] in b";()"):
        start += 1
    return skip_blanks(text, skip_letters(text, start)) >= end


cdef inline Py_ssize_t value_end(const Text* text, Py_ssize_t start) noexcept nogil:
    """The ']' that closes the free text at `start`, or the text's length if there is none."""
    cdef Py_ssize_t bracket = find(text, c"]", start, text.length), backslashes
    while bracket < text.length:
        backslashes = 0
        while text.bytes[bracket - backslashes - 1] == c"\\":  # the opening '[' stops this
            backslashes += 1
        if text.double_byte and text.bytes[bracket - backslashes - 1] >= 0x80:
            # The first of these bytes may belong to a character, so counting them is no use.
            if record_resumes(text, bracket + 1):
                break
        elif backslashes % 2 == 0 and not is_stray(text, bracket + 1):
            break
        bracket = find(text, c"]", bracket + 1, text.length)
    return bracket


cdef inline bint is_stray(const Text* text, Py_ssize_t after) noexcept nogil:
    """Did the writer forget to escape the ']' before `after`, as in C[Ann [3d]: hello]?"""
    cdef Py_ssize_t closing = find(text, c"]", after, text.length)
    cdef Py_ssize_t opening = find(text, c"[", after, closing)
    if closing == text.length:
        return False
    if opening == closing:
        return True
    if only_syntax(text, after, opening) or is_capital(text.bytes[opening - 1]):
        return False
    return at(text, skip_blanks(text, after)) != c")"  # prose may follow the end of a game


cdef inline bint record_resumes(const Text* text, Py_ssize_t after) noexcept nogil:
    """Judge a ']' that may be half of a character, or escaped, by what follows it."""
    cdef Py_ssize_t closing = find(text, c"]", after, text.length)
    cdef Py_ssize_t opening = find(text, c"[", after, closing)
    if closing == text.length or is_stray(text, after):
        return closing == text.length
    if text.bytes[closing - 1] != c"\\" or text.bytes[closing - 2] >= 0x80:
        return True
    # The next ']' is escaped, so it is in this text still or in another, but never in a move.
    if text.bytes[opening - 1] in b"BW" and closing - opening <= 4:
        return False
    return is_letter(text.bytes[opening - 1]) and only_syntax(text, after, opening)
