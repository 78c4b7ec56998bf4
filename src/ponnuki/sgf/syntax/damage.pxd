# Signs of damage in what the grammar allows. They warn, and never change how a valid record is
# read. Once a game has failed, they tell where the next one starts.

from ponnuki.sgf.syntax.prose cimport Start
from ponnuki.sgf.syntax.reading cimport Reading
from ponnuki.sgf.syntax.tokens cimport (
    NOWHERE, PB, PW, Text, at, before_blanks, changes_stones, find, is_digit, is_letter, is_small,
    marks_a_root,
)

cdef enum:
    LONGEST_TAIL = 64  # how far from its end a value is searched for a swallowed property


cdef inline int check_name(Reading reading, int name, int offset) except -1:
    """Only the start of a game has FF, GM or SZ, or names the players a second time."""
    if changes_stones(name):
        reading.has_stones = True
        if reading.depth == reading.shallowest:
            reading.fail(offset, "moves follow a variation, so the main line is not clear")
    elif marks_a_root(name) or (reading.players_depth and name in (PB, PW)):
        if reading.node_opening != NOWHERE:
            if reading.has_root or reading.has_stones or reading.players_depth:
                reading.warn(offset, "a variation seems to be another game, after one cut short")
            note_other_game(reading, reading.node_opening)
        elif reading.swallowed_opening != NOWHERE and reading.node and marks_a_root(name):
            reading.fail(reading.swallowed_opening, cut_off())
        reading.has_root |= marks_a_root(name)
    if name in (PB, PW) and reading.node_opening == NOWHERE and not reading.players_depth:
        reading.players_depth = reading.depth
    return 0


cdef inline int check_value(Reading reading, int name, int start, int end) except -1:
    """A value that has lost its ']' swallows the next property, as in "PB[Ann;B[aa]"."""
    cdef const Text* text = &reading.text
    cdef int opening, bracket = unclosed_bracket(text, start, end)
    cdef int zeros = find_zeros(text, start, end)
    if zeros != NOWHERE:
        reading.warn(zeros, "a value holds a run of zero bytes, which may have been moves")
    if bracket == NOWHERE:
        return 0
    opening = swallowed_game(text, bracket)
    if swallowed_stones(text, bracket, end):
        if reading.on_main_line:
            tail = reading.quoted(max(start, bracket - 3), end + 1)
            reading.warn(bracket, f"a value ends in {tail}: it seems to have swallowed that")
    elif opening != NOWHERE:
        reading.warn(opening, "a value seems to have swallowed the start of another game")
        reading.swallowed_opening = opening
        note_other_game(reading, opening)
        if changes_stones(name):  # "W[b(;GM[1]" cannot be a point
            reading.fail(start - 1, cut_off())
    return 0


cdef inline int note_other_game(Reading reading, int opening) except -1:
    if reading.other_game == NOWHERE:
        reading.other_game = opening
    elif opening != reading.other_game and reading.is_hurried:
        reading.fail(reading.other_game, cut_off())
    return 0


cdef inline int end_at_other_game(Reading reading) except -1:
    """The game has failed, so what looked like the start of another was one."""
    cdef int cut = reading.other_game
    if reading.error_offset >= cut or reading.error == cut_off():
        reading.error = cut_off()
        reading.error_offset = min(reading.error_offset, before_blanks(&reading.text, cut))
    while reading.count and reading.values[reading.count - 1].end > cut:
        reading.count -= 1
    reading.warnings = {text: offset for text, offset in reading.warnings.items() if offset < cut}
    reading.end, reading.following, reading.was_cut_off = cut, Start(cut, False, False), True
    return 0


cdef inline str cut_off():
    return "the game is cut short: its last ')' is missing, and another game follows"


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


cdef inline int before_name(const Text* text, int bracket) noexcept nogil:
    """The ';' of "; GM [", given its '['."""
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
