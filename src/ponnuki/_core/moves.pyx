"""Moves from lists, arrays and stored games. See moves.pxd."""

cimport cython
from cpython.buffer cimport (
    PyBUF_FULL_RO, PyBuffer_Release, PyObject_CheckBuffer, PyObject_GetBuffer,
)
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from ponnuki._core.arguments cimport read_color, read_coordinate
from ponnuki._engine.bits cimport unlikely
from ponnuki._engine.codes cimport CODE_BYTES, code_cell, load_code, make_code
from ponnuki._engine.grid cimport OUTSIDE, PASS, SIDE, WHITE, cell_at

from ponnuki.arrays import holds_integers, native_copy
from ponnuki.errors import InputError

ctypedef fused integer:
    int8_t
    int16_t
    int32_t
    int64_t
    uint8_t
    uint16_t
    uint32_t
    uint64_t

cdef enum:
    LONG_ARRAY = 4096  # from here on, it pays to let other threads run


@cython.final
@cython.no_gc
cdef class Moves:
    def __dealloc__(self):
        free(self.codes)


cpdef Moves read_moves(object source, int base, int color):
    cdef Moves moves = Moves.__new__(Moves)
    moves.base, moves.color = base, color
    if PyObject_CheckBuffer(source) and not holds_objects(source):
        read_array(moves, source)
    else:
        read_items(moves, source)
    return finish(moves)


cdef Moves read_move_array(object array):
    if not PyObject_CheckBuffer(array):
        raise TypeError(f"moves must be an integer array, not {type(array).__name__}")
    cdef Moves moves = Moves.__new__(Moves)
    read_array(moves, array)
    return finish(moves)


cdef Moves read_codes(bytes codes):
    cdef Moves moves = Moves.__new__(Moves)
    cdef Py_ssize_t index
    if len(codes) % CODE_BYTES:
        raise InputError("the last move is cut short")
    reserve(moves, len(codes) // CODE_BYTES)
    for index in range(moves.capacity):
        moves.codes[index] = read_code(codes, index)
    moves.count = moves.capacity
    return finish(moves)


cdef int read_code(bytes codes, Py_ssize_t index) except -1:
    cdef size_t code = load_code(<const uint8_t*>codes + CODE_BYTES * index)
    if code > make_code(PASS, WHITE) or (code_cell(code) >= OUTSIDE and code_cell(code) != PASS):
        raise InputError(f"move {index + 1} is not a move")
    return code


cdef tuple given_point(Moves moves, Py_ssize_t index):
    cdef int cell = code_cell(moves.codes[index])
    if cell != OUTSIDE:
        return cell // SIDE + moves.base, cell % SIDE + moves.base
    if moves.array is None:
        return moves.outside
    view = memoryview(moves.array)
    return view[index, 0], view[index, 1]


cdef int reserve(Moves moves, Py_ssize_t capacity) except -1:
    cdef void* codes = NULL
    if <size_t>capacity < <size_t>-1 // 8:  # a broadcast array can be of any length
        codes = realloc(moves.codes, (capacity + 1) * sizeof(uint16_t))
    if codes == NULL:
        raise MemoryError()
    moves.codes, moves.capacity = <uint16_t*>codes, capacity
    return 0


cdef Moves finish(Moves moves):
    if moves.codes == NULL:
        reserve(moves, 0)
    moves.codes[moves.count] = PASS
    return moves


cdef int read_items(Moves moves, object items) except -1:
    cdef size_t code
    for item in items:
        try:
            code = read_item(moves, item)
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else InputError
            form = "two integers" if moves.base else "two integers, None or (color, point)"
            raise kind(f"move {moves.count + 1} must be {form}: {error}") from None
        if moves.count == moves.capacity:
            PyErr_CheckSignals()
            reserve(moves, 2 * moves.capacity + 512)
        moves.codes[moves.count] = code
        moves.count += 1
        if code_cell(code) == OUTSIDE:  # no replay gets past it
            break
    return 0


cdef inline int read_item(Moves moves, object item) except -1:
    cdef int color = moves.color
    if item is None and moves.base == 0:
        return make_code(PASS, color)
    if type(item) is not tuple and isinstance(item, (str, bytes, set, frozenset, dict)):
        raise TypeError(f"not {type(item).__name__}")
    row, col = item
    if moves.base == 0 and type(col) is not int and is_point_or_pass(col):
        color = read_color(row)
        if col is None:
            return make_code(PASS, color)
        row, col = col
    cdef size_t cell = cell_at(
        <uint64_t>read_coordinate(row) - moves.base, <uint64_t>read_coordinate(col) - moves.base
    )
    if cell == OUTSIDE:
        moves.outside = (row, col)
    return make_code(cell, color)


cdef bint is_point_or_pass(value) except -1:
    return value is None or isinstance(value, (tuple, list)) or getattr(value, "ndim", 0) == 1


cdef bint holds_objects(array) except -1:
    cdef Py_buffer buffer
    get_buffer(array, &buffer)
    cdef bint objects = buffer.format != NULL and buffer.format[0] == c"O"
    PyBuffer_Release(&buffer)
    return objects


cdef int get_buffer(array, Py_buffer* buffer) except -1:
    try:
        return PyObject_GetBuffer(array, buffer, PyBUF_FULL_RO)
    except ValueError as error:  # NumPy's answer for dates and the like
        raise TypeError(f"an array of moves must hold integers: {error}") from None


cdef int read_array(Moves moves, object array) except -1:
    cdef Py_buffer buffer
    get_buffer(array, &buffer)
    try:
        if not is_plain(&buffer):
            return read_unusual_array(moves, memoryview(array))
        moves.array = array
        if buffer.format[0] >= c"a":
            return read_signed(moves, &buffer)
        return read_unsigned(moves, &buffer)
    finally:
        PyBuffer_Release(&buffer)


cdef inline bint is_plain(const Py_buffer* buffer) noexcept:
    return (
        buffer.ndim == 2 and buffer.shape[1] == 2 and buffer.strides != NULL
        and buffer.format != NULL and buffer.format[0] in b"bhilqBHILQ" and not buffer.format[1]
    )


cdef int read_unusual_array(Moves moves, view) except -1:
    if view.shape in ((0,), (0, 2)):
        return 0
    if not holds_integers(view):
        raise TypeError(f"an array of moves must hold integers, not format {view.format!r}")
    if view.ndim != 2 or view.shape[1] != 2:
        raise InputError(f"an array of moves has shape (n, 2), not {view.shape}")
    return read_array(moves, native_copy(view))


cdef int read_signed(Moves moves, const Py_buffer* buffer) except -1:
    if buffer.itemsize == 8:
        return read_rows(moves, buffer, <int64_t*>buffer.buf)
    if buffer.itemsize == 4:
        return read_rows(moves, buffer, <int32_t*>buffer.buf)
    if buffer.itemsize == 2:
        return read_rows(moves, buffer, <int16_t*>buffer.buf)
    return read_rows(moves, buffer, <int8_t*>buffer.buf)


cdef int read_unsigned(Moves moves, const Py_buffer* buffer) except -1:
    if buffer.itemsize == 8:
        return read_rows(moves, buffer, <uint64_t*>buffer.buf)
    if buffer.itemsize == 4:
        return read_rows(moves, buffer, <uint32_t*>buffer.buf)
    if buffer.itemsize == 2:
        return read_rows(moves, buffer, <uint16_t*>buffer.buf)
    return read_rows(moves, buffer, <uint8_t*>buffer.buf)


cdef int read_rows(Moves moves, const Py_buffer* buffer, integer* first) except -1:
    """Making a typed memoryview costs as much as twenty moves, so a short C array goes without."""
    cdef Py_ssize_t index, count = buffer.shape[0], size = sizeof(integer)
    cdef const integer[:, :] view
    cdef int base = moves.base, color = moves.color
    reserve(moves, count)
    cdef uint16_t* codes = moves.codes
    if count < LONG_ARRAY and buffer.strides[0] == 2 * size and buffer.strides[1] == size:
        for index in range(count):
            codes[index] = make_code(encode(&first[2 * index], &first[2 * index + 1], base), color)
    else:
        view = moves.array
        with nogil:
            for index in range(count):
                codes[index] = make_code(encode(&view[index, 0], &view[index, 1], base), color)
    moves.count = count
    return 0


cdef inline size_t encode(const integer* row_at, const integer* col_at, int base) noexcept nogil:
    cdef integer row, col
    # Copied, because nothing promises that a buffer is aligned.
    memcpy(&row, row_at, sizeof(integer))
    memcpy(&col, col_at, sizeof(integer))
    cdef size_t cell = cell_at(<uint64_t>row - base, <uint64_t>col - base)
    if unlikely(cell == OUTSIDE) and base == 0 and row < 1 and row + 1 == 0 and col == row:
        return PASS
    return cell
