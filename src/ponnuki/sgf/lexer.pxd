# The lexical side of SGF: names, and where values end. Offsets index the text,
# and any offset may be read: past the end, at() gives 0.

from libc.string cimport memchr

cdef struct Text:
    const unsigned char* bytes
    Py_ssize_t length
    # The second byte of a character may be '\' or ']', as in Shift-JIS, GBK and Big5.
    bint double_byte

# A property's name is its capitals, a byte each: "AddBlack" is AB.
cdef enum Name:
    NO_NAME = 0
    B = 0x42
    C = 0x43
    W = 0x57
    AB = 0x4142
    AE = 0x4145
    AW = 0x4157
    FF = 0x4646
    GC = 0x4743
    GM = 0x474D
    PL = 0x504C
    SZ = 0x535A
    LONG_NAME = 0x10000


cdef inline unsigned char at(const Text* text, Py_ssize_t offset) noexcept nogil:
    return text.bytes[offset] if offset < text.length else 0


cdef inline bint is_capital(unsigned char byte) noexcept nogil:
    return c"A" <= byte <= c"Z"


cdef inline bint is_letter(unsigned char byte) noexcept nogil:
    return c"a" <= byte | 32 <= c"z"


cdef inline bint is_blank(unsigned char byte) noexcept nogil:
    return byte <= c" " or byte == 0xC2 or byte == 0xA0  # the bytes of a no-break space


cdef inline Py_ssize_t skip_blanks(const Text* text, Py_ssize_t offset) noexcept nogil:
    while offset < text.length and is_blank(text.bytes[offset]):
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


cdef inline int read_name(const Text* text, Py_ssize_t first) noexcept nogil:
    cdef int name = NO_NAME
    cdef Py_ssize_t index, end = skip_letters(text, first)
    for index in range(first, end):
        if is_capital(text.bytes[index]):
            name = name << 8 | text.bytes[index] if name < 256 else LONG_NAME
    if name == NO_NAME and end - first <= 2:  # as in ";b[aa]"
        for index in range(first, end):
            name = name << 8 | text.bytes[index] ^ 32
    return name


cdef inline bint changes_stones(int name) noexcept nogil:
    return name in (B, W, AB, AW, AE)


cdef inline bint marks_a_root(int name) noexcept nogil:
    return name in (FF, GM, SZ)


cdef inline bint is_property(const Text* text, Py_ssize_t offset) noexcept nogil:
    """Is this "SZ[" or "SiZe[", and not a word of prose such as "Lee[9p]"?"""
    cdef Py_ssize_t end = skip_letters(text, offset)
    return (
        is_capital(at(text, offset))
        and at(text, skip_blanks(text, end)) == c"["
        and (end == offset + 1 or read_name(text, offset) > 255)
    )


cdef inline bint ends_with_move(const Text* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """Does the range end with a move that lacks only its ']', as ";B[aa" does?"""
    return (
        end - start >= 5
        and text.bytes[end - 5] == c";"
        and text.bytes[end - 4] in b"BWbw"
        and text.bytes[end - 3] == c"["
        and is_letter(text.bytes[end - 2])
        and is_letter(text.bytes[end - 1])
    )


cdef inline bint is_node(const Text* text, Py_ssize_t offset) noexcept nogil:
    """Is this a ';' that starts a node, and not one of prose or of a smiley?"""
    if at(text, offset) != c";":
        return False
    offset = skip_blanks(text, offset + 1)
    if is_letter(at(text, offset)):
        offset = skip_blanks(text, skip_letters(text, offset))
    return at(text, offset) in b";()[\\\0"


cdef inline bint only_syntax(const Text* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """Is there nothing in this range but punctuation, and then perhaps a property's name?"""
    while start < end and (is_blank(text.bytes[start]) or text.bytes[start] in b";()"):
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
    if closing == text.length or opening == closing:
        return closing < text.length
    return not (
        only_syntax(text, after, opening)
        or is_capital(text.bytes[opening - 1])
        or ends_with_move(text, after, closing)
        or at(text, skip_blanks(text, after)) == c")"  # prose may follow the end of a game
    )


cdef inline bint record_resumes(const Text* text, Py_ssize_t after) noexcept nogil:
    """Judge a ']' that may be half of a character, or escaped: only clear SGF may follow it."""
    cdef Py_ssize_t closing = find(text, c"]", after, text.length)
    cdef Py_ssize_t opening = find(text, c"[", after, closing)
    cdef Py_ssize_t name = opening
    if closing == text.length or ends_with_move(text, after, closing):
        return True
    if opening == closing:
        return False
    while name > after and (is_letter(text.bytes[name - 1]) or is_blank(text.bytes[name - 1])):
        name -= 1
    name = skip_blanks(text, name)
    if text.bytes[closing - 1] == c"\\" and text.bytes[closing - 2] < 0x80:
        # An escaped ']' is in this text still or in another, but never in a move.
        if changes_stones(read_name(text, name)):
            return False
    if only_syntax(text, after, opening):
        return is_capital(text.bytes[name])
    return text.bytes[after] == c"\\" and is_capital(text.bytes[opening - 1])  # Fox's "\r\n"
