"""Positions from rows of text and from arrays, and back to text."""

from cpython.buffer cimport PyObject_CheckBuffer
from cpython.unicode cimport PyUnicode_1BYTE_DATA, PyUnicode_1BYTE_KIND, PyUnicode_KIND
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from ponnuki._engine.grid cimport BLACK, CELLS, EMPTY, SIDE, WHITE, opponent
from ponnuki._engine.masks cimport Mask, has_any, list_cells, points_of
from ponnuki._engine.reach cimport without_liberty

from ponnuki.arrays import holds_integers, native_copy
from ponnuki.errors import InputError
from ponnuki.wording import counted, quote

# A row is read as three masks at once, in three fields of one word, a field per color.
cdef enum:
    FIELD_BITS = 20
    FIELD_MASK = (1 << FIELD_BITS) - 1

cdef const char* SYMBOLS = b".xo"
cdef uint64_t FIELD_OF[256]
FIELD_OF[c"."] = <uint64_t>1 << FIELD_BITS * EMPTY
FIELD_OF[c"x"] = FIELD_OF[c"X"] = <uint64_t>1 << FIELD_BITS * BLACK
FIELD_OF[c"o"] = FIELD_OF[c"O"] = <uint64_t>1 << FIELD_BITS * WHITE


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
    if PyObject_CheckBuffer(source) and not isinstance(source, (bytes, bytearray)):
        return rows_of_array(source)
    if callable(getattr(source, "rows", None)):
        return source.rows()
    if isinstance(source, (bytes, bytearray, set, frozenset, dict)) or not (
        hasattr(source, "__iter__") or hasattr(source, "__getitem__")
    ):
        raise TypeError(
            "a position is a Board, a sequence of row strings, one string of rows "
            f"or a 2-D array of colors, not {type(source).__name__}"
        )
    return source


cdef object rows_of_array(object array):
    """Spell out an array of colors. Any other array can only be a sequence of row strings."""
    try:
        view = memoryview(array)
    except ValueError:  # NumPy's answer for some kinds of string
        return array
    if not holds_integers(view):
        if view.ndim == 2:
            raise TypeError(f"an array of colors must hold integers, not format {view.format!r}")
        return array
    if view.ndim != 2 or not (1 <= view.shape[0] <= SIDE and 1 <= view.shape[1] <= SIDE):
        raise InputError(f"a board has 1 to {SIDE} rows and columns, not shape {view.shape}")
    rows = (view if view.format == "B" else native_copy(view)).tolist()
    return [spell_row(colors, line) for line, colors in enumerate(rows, 1)]


cdef str spell_row(list colors, Py_ssize_t line):
    cdef char text[SIDE]
    cdef Py_ssize_t col
    for col, color in enumerate(colors):
        if not 0 <= color <= 2:
            raise InputError(f"a cell is EMPTY (0), BLACK (1) or WHITE (2), not {color}", line)
        text[col] = SYMBOLS[<int>color]
    return text[:len(colors)].decode("ascii")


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
    cdef uint16_t cells[CELLS]
    cdef Mask dead, empty = points_of(position, EMPTY)
    cdef int color, row, col
    if position.rows == 0:
        raise InputError("the position has no rows")
    for color in range(BLACK, WHITE + 1):
        # Alone on a board that is not full, every chain is next to an empty point.
        if has_any(empty) and not has_any(points_of(position, opponent(color))):
            return 0
    for color in range(BLACK, WHITE + 1):
        dead = without_liberty(points_of(position, color), empty)
        if has_any(dead):
            list_cells(dead, cells)
            row, col = divmod(<int>cells[0], <int>SIDE)
            raise InputError(
                f"the {'black' if color == BLACK else 'white'} chain at row {row + 1}, "
                f"column {col + 1} (counting from 1) has no liberty",
                lines[row],
            )
    return 0


cdef list write_rows(const Position* position):
    cdef char text[SIDE]
    cdef int row, col
    rows = []
    for row in range(position.rows):
        for col in range(position.cols):
            text[col] = SYMBOLS[
                BLACK * (position.points[BLACK][row] >> col & 1)
                + WHITE * (position.points[WHITE][row] >> col & 1)
            ]
        rows.append(text[:position.cols].decode("ascii"))
    return rows
