# Bytes to tokens. Offsets index the text, and at() reads any offset.

from libc.string cimport memchr

cdef enum:
    NOWHERE = -1  # in place of an offset

# In some encodings the second byte of a character can look like '\' or ']': in Shift-JIS, 表 is
# 0x95 and then '\'. So where a value ends depends on the family of its encoding.
cdef enum Family:
    ASCII_SAFE  # UTF-8, EUC and the one-byte sets
    SHIFT_JIS
    GBK  # also Big5 and Johab

cdef struct Text:
    const unsigned char* bytes
    int length
    Family family

cdef enum Kind:
    OPEN
    CLOSE
    NODE
    NAME  # letters that a '[' follows
    VALUE  # with its brackets
    CUT_VALUE  # a '[' that nothing closes, and the rest of the text
    JUNK
    END

cdef struct Token:
    Kind kind
    int start
    int end

# A property's name is its capitals, a byte each: "AddBlack" is AB.
cdef enum Name:
    NO_NAME = 0
    B = 0x42
    C = 0x43
    W = 0x57
    AB = 0x4142
    AE = 0x4145
    AW = 0x4157
    BL = 0x424C
    CA = 0x4341
    FF = 0x4646
    GC = 0x4743
    GM = 0x474D
    HA = 0x4841
    KM = 0x4B4D
    OB = 0x4F42
    OW = 0x4F57
    PB = 0x5042
    PL = 0x504C
    PW = 0x5057
    RE = 0x5245
    RN = 0x524E
    SZ = 0x535A
    TM = 0x544D
    WL = 0x574C
    LONG_NAME = 0x10000  # three capitals or more


cdef inline bint changes_stones(int name) noexcept nogil:
    return name in (B, W, AB, AW, AE)


cdef inline bint takes_a_number(int name) noexcept nogil:
    return name in (BL, WL, OB, OW, TM, KM, HA, FF, GM, SZ)


cdef inline bint marks_a_root(int name) noexcept nogil:
    return name in (FF, GM, SZ)


cdef inline unsigned char at(const Text* text, int offset) noexcept nogil:
    return text.bytes[offset] if <unsigned>offset < <unsigned>text.length else 0


cdef inline bint is_capital(unsigned char byte) noexcept nogil:
    return c"A" <= byte <= c"Z"


cdef inline bint is_small(unsigned char byte) noexcept nogil:
    return c"a" <= byte <= c"z"


cdef inline bint is_letter(unsigned char byte) noexcept nogil:
    return is_small(byte | 32)


cdef inline bint is_digit(unsigned char byte) noexcept nogil:
    return c"0" <= byte <= c"9"


cdef inline bint is_blank(unsigned char byte) noexcept nogil:
    return byte in b" \t\n\v\f\r" or byte in (0xC2, 0xA0)  # the bytes of a no-break space


cdef inline int skip_blanks(const Text* text, int offset) noexcept nogil:
    """Fox writes its line breaks as a backslash and a letter, so those are blanks too."""
    while True:
        if is_blank(at(text, offset)):
            offset += 1
        elif at(text, offset) == c"\\" and at(text, offset + 1) in b"rn":
            offset += 2
        else:
            return offset


cdef inline int before_blanks(const Text* text, int offset) noexcept nogil:
    """The last byte before `offset` that is not a blank."""
    offset -= 1
    while is_blank(at(text, offset)):
        offset -= 1
    return offset


cdef inline int skip_letters(const Text* text, int offset) noexcept nogil:
    while is_letter(at(text, offset)):
        offset += 1
    return offset


cdef inline int find(const Text* text, int byte, int start, int end) noexcept nogil:
    """The first such byte from `start` on, or `end`."""
    cdef const void* found = memchr(text.bytes + start, byte, end - start)
    return <int>(<const unsigned char*>found - text.bytes) if found else end


cdef inline int read_name(const Text* text, int start, int end) noexcept nogil:
    cdef int index, name = NO_NAME
    for index in range(start, end):
        if is_capital(text.bytes[index]):
            name = name << 8 | text.bytes[index] if name < 256 else LONG_NAME
    return name


cdef inline bint is_property(const Text* text, int offset) noexcept nogil:
    """Is this "SZ[" or "SiZe[", and not a word of prose such as "Lee[9p]"?"""
    cdef int end = skip_letters(text, offset)
    return (
        is_capital(at(text, offset))
        and at(text, skip_blanks(text, end)) == c"["
        and (end == offset + 1 or read_name(text, offset, end) > 255)
    )


cdef inline bint is_first_of_two(Family family, unsigned char byte) noexcept nogil:
    return family != ASCII_SAFE and 0x81 <= byte <= 0xFE and not (
        family == SHIFT_JIS and 0xA0 <= byte <= 0xDF
    )


cdef inline int closing_bracket(const Text* text, int offset) noexcept nogil:
    """The first ']' that is neither escaped nor half of a character, or the text's length."""
    cdef int first = find(text, c"]", offset, text.length)
    if text.family == ASCII_SAFE and at(text, first - 1) != c"\\":  # most values, quickly
        return first
    while offset < text.length and text.bytes[offset] != c"]":
        if text.bytes[offset] == c"\\":
            offset += 1
        offset += 2 if is_first_of_two(text.family, at(text, offset)) else 1
    return min(offset, text.length)


cdef inline bint is_plain_move(const Text* text, int offset) noexcept nogil:
    """Are the next six bytes like ";B[pd]"?"""
    cdef const unsigned char* node = text.bytes + offset
    return text.length - offset >= 6 and (
        (node[0] == c";") & ((node[1] == c"B") | (node[1] == c"W")) & (node[2] == c"[")
        & is_small(node[3]) & is_small(node[4]) & (node[5] == c"]")
    )


cdef inline Token next_token(const Text* text, int offset) noexcept nogil:
    cdef int end, start = skip_blanks(text, offset)
    cdef unsigned char byte = at(text, start)
    if byte == c";":
        return Token(NODE, start, start + 1)
    if byte == c"[":
        end = closing_bracket(text, start + 1)
        if end == text.length:
            return Token(CUT_VALUE, start, end)
        return Token(VALUE, start, end + 1)
    if is_letter(byte):
        end = skip_letters(text, start + 1)
        if at(text, skip_blanks(text, end)) == c"[":
            return Token(NAME, start, end)
        return Token(JUNK, start, end)
    if byte in b"()":
        return Token(OPEN if byte == c"(" else CLOSE, start, start + 1)
    if start >= text.length:
        return Token(END, text.length, text.length)
    return Token(JUNK, start, junk_end(text, start))


cdef inline int junk_end(const Text* text, int start) noexcept nogil:
    cdef int end = start + 1
    if text.bytes[start] == 0x1B and at(text, end) == c"[":  # a terminal's color code
        return end + 1
    while end < text.length and not (is_letter(text.bytes[end]) or text.bytes[end] in b";()[]\x1b"):
        end += 1
    return end
