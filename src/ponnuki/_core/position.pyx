"""Positions from and to rows of text."""

from cpython.unicode cimport PyUnicode_1BYTE_DATA, PyUnicode_1BYTE_KIND, PyUnicode_KIND
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ponnuki._engine.bits cimport lowest_bit
from ponnuki._engine.grid cimport BLACK, EMPTY, SIDE, WHITE

from ponnuki.errors import InputError
from ponnuki.wording import counted, quote

# A row is read as three masks at once, in three fields of one word, a field per color.
cdef enum:
    FIELD_BITS = 20
    FIELD_MASK = (1 << FIELD_BITS) - 1

cdef uint64_t FIELD_OF[256]
FIELD_OF[c"."] = <uint64_t>1 << FIELD_BITS * EMPTY
FIELD_OF[c"x"] = FIELD_OF[c"X"] = <uint64_t>1 << FIELD_BITS * BLACK
FIELD_OF[c"o"] = FIELD_OF[c"O"] = <uint64_t>1 << FIELD_BITS * WHITE


def position_rows(position):
    """Check a position in any accepted form, and return its rows in the plain form."""
    cdef Position stones
    read_position(position, &stones)
    return write_rows(&stones)


cdef int read_position(object source, Position* position) except -1:
    cdef Py_ssize_t lines[SIDE]
    cdef Py_ssize_t line = 0
    cdef bint is_text = isinstance(source, str)
    begin_position(position)
    for row in rows_of(source):
        line += 1
        if type(row) is not str:
            if not isinstance(row, str):
                raise TypeError(f"row {line} of the position is {type(row).__name__}, not str")
            row = str.__str__(row)
        if is_text and (not row or (<str>row).isspace()):
            continue
        add_row(position, row, line)
        lines[position.rows - 1] = line
    return check_position(position, lines)


cdef object rows_of(object source):
    if type(source) is list or type(source) is tuple:
        return source
    if isinstance(source, str):
        return source.removeprefix("\ufeff").replace("/", "\n").splitlines()
    if callable(getattr(source, "rows", None)):
        return source.rows()
    if isinstance(source, (bytes, bytearray, set, frozenset, dict)) or not (
        hasattr(source, "__iter__") or hasattr(source, "__getitem__")
    ):
        raise TypeError(
            "a position is a Board, a sequence of row strings or one string of rows, "
            f"not {type(source).__name__}"
        )
    return source


cdef void begin_position(Position* position) noexcept nogil:
    memset(position, 0, sizeof(Position))


cdef int add_row(Position* position, str row, Py_ssize_t line) except -1:
    cdef int color
    cdef uint64_t fields = read_fields(row)
    if not fields:
        row = tidy_row(row, line)
        fields = read_fields(row)
    if position.rows == SIDE:
        raise InputError(f"a board has at most {SIDE} rows", line)
    if position.rows and len(row) != position.cols:
        raise InputError(
            f"ragged rows: this one has {counted(len(row), 'cell')} "
            f"and the first has {position.cols}",
            line,
        )
    for color in range(3):
        position.points[color][position.rows] = fields >> FIELD_BITS * color & FIELD_MASK
    position.cols = <int>len(row)
    position.rows += 1
    return 0


cdef inline uint64_t read_fields(str row) noexcept:
    """The masks of a row that is 1 to 19 cells and nothing else; otherwise zero."""
    cdef Py_ssize_t col, width = len(row)
    cdef uint64_t fields = 0, known
    if width > SIDE or PyUnicode_KIND(row) != PyUnicode_1BYTE_KIND:
        return 0
    cdef const unsigned char* cells = PyUnicode_1BYTE_DATA(row)
    for col in range(width - 1, -1, -1):
        fields = 2 * fields + FIELD_OF[cells[col]]
    known = (fields | fields >> FIELD_BITS | fields >> 2 * FIELD_BITS) & FIELD_MASK
    return fields if known == (<uint64_t>1 << width) - 1 else 0


cdef str tidy_row(str row, Py_ssize_t line):
    """Return the row without its spaces, or say what is wrong with it."""
    cdef Py_UCS4 character
    cdef int cells = 0
    for character in row:
        if character.isspace():
            continue
        if character > 255 or not FIELD_OF[<size_t>character]:
            raise InputError(
                f"unknown character {quote(character)}: "
                "a cell is '.' (empty), 'o' (white) or 'x' (black)",
                line,
            )
        cells += 1
        if cells > SIDE:
            raise InputError(f"a board has at most {SIDE} columns", line)
    if not cells:
        raise InputError("the row is empty", line)
    groups = row.split()
    # "... .o. ..." is more likely three rows than one, so it is not read as one.
    if len(groups) != 1 and len(groups) != cells:
        raise InputError("spaces must stand between all the cells of a row, or none", line)
    return "".join(groups)


cdef int check_position(const Position* position, const Py_ssize_t* lines) except -1:
    cdef uint32_t smothered[SIDE]
    cdef int color, row
    if position.rows == 0:
        raise InputError("the position has no rows")
    for color in range(BLACK, WHITE + 1):
        if not can_be_smothered(position, color):
            continue
        find_smothered(position, color, smothered)
        for row in range(position.rows):
            if smothered[row]:
                raise InputError(
                    f"the {'black' if color == BLACK else 'white'} chain at row {row + 1}, "
                    f"column {lowest_bit(smothered[row]) + 1} (counting from 1) has no liberty",
                    lines[row],
                )
    return 0


cdef bint can_be_smothered(const Position* position, int color) noexcept nogil:
    """Alone on a board that is not full, every chain borders an empty point."""
    cdef uint32_t present[3]
    cdef int kind, row
    for kind in range(3):
        present[kind] = 0
        for row in range(SIDE):
            present[kind] |= position.points[kind][row]
    return present[color] and (not present[EMPTY] or (present[BLACK] and present[WHITE]))


cdef void find_smothered(const Position* position, int color, uint32_t* smothered) noexcept nogil:
    """Flood out from the empty points through stones of `color`, and keep what stays dry."""
    cdef uint32_t flooded[SIDE + 2]  # with a dry row above and below
    cdef uint32_t reached, any_reached = 1
    cdef int row
    flooded[0] = flooded[SIDE + 1] = 0
    memcpy(&flooded[1], position.points[EMPTY], SIDE * sizeof(uint32_t))
    memcpy(smothered, position.points[color], SIDE * sizeof(uint32_t))
    while any_reached:
        any_reached = 0
        for row in range(position.rows):
            reached = smothered[row] & (
                flooded[row] | flooded[row + 2] | flooded[row + 1] << 1 | flooded[row + 1] >> 1
            )
            flooded[row + 1] |= reached
            smothered[row] ^= reached
            any_reached |= reached


cdef list write_rows(const Position* position):
    cdef const char* symbols = b".xo"
    cdef char text[SIDE]
    cdef int row, col
    rows = []
    for row in range(position.rows):
        for col in range(position.cols):
            text[col] = symbols[
                BLACK * (position.points[BLACK][row] >> col & 1)
                + WHITE * (position.points[WHITE][row] >> col & 1)
            ]
        rows.append(text[:position.cols].decode("ascii"))
    return rows
