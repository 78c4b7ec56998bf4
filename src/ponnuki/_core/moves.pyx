"""Moves from lists, arrays and stored games. See moves.pxd for the codes."""

cimport cython
from cpython.buffer cimport (
    PyBUF_FULL_RO, PyBuffer_Release, PyObject_CheckBuffer, PyObject_GetBuffer,
)
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from ponnuki._core.arguments cimport POINTS, clamped_index
from ponnuki._engine.codes cimport CELL_BITS, code_cell, load_code
from ponnuki._engine.grid cimport OUTSIDE, PASS, SIDE, WHITE, cell_at

import sys
from array import array as flat_array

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
cdef class Moves:
    """Any iterable of pairs, or an (n, 2) integer array, with rows and columns from `base`."""

    def __cinit__(self, source=(), int base=0, bint array_only=False):
        self.base = base
        if array_only and not PyObject_CheckBuffer(source):
            raise TypeError(f"moves must be an integer array, not {type(source).__name__}")
        if PyObject_CheckBuffer(source) and (array_only or not holds_objects(source)):
            self.read_array(source)
        else:
            self.read_pairs(source)
        if self.codes == NULL:
            self.reserve(0)
        self.codes[self.count] = PASS

    def __dealloc__(self):
        free(self.codes)

    @staticmethod
    def from_codes(const uint8_t[::1] packed not None):
        """Read codes that are stored as two bytes each, the low one first."""
        cdef Moves moves = Moves()
        cdef Py_ssize_t index
        cdef unsigned code, cell
        if len(packed) % 2:
            raise InputError("the last move is cut short")
        moves.reserve(len(packed) // 2)
        for index in range(moves.capacity):
            code = load_code(&packed[2 * index])
            cell = code_cell(code)
            if code >> CELL_BITS > WHITE or (cell >= OUTSIDE and cell != PASS):
                raise InputError(f"move {index + 1} is not a move")
            moves.codes[index] = code
        moves.count = moves.capacity
        moves.codes[moves.count] = PASS
        return moves

    def with_colors(self):
        """A (color, point or None) pair for each move."""
        cdef uint16_t code
        return [
            (code >> CELL_BITS, None if code_cell(code) >= OUTSIDE else POINTS[code_cell(code)])
            for code in self.codes[:self.count]
        ]

    cdef int reserve(self, Py_ssize_t capacity) except -1:
        cdef void* codes = realloc(self.codes, (capacity + 1) * sizeof(uint16_t))
        if codes == NULL:
            raise MemoryError()
        self.codes, self.capacity = <uint16_t*>codes, capacity
        return 0

    cdef int read_pairs(self, object pairs) except -1:
        cdef size_t cell
        for pair in pairs:
            cell = PASS if pair is None and self.base == 0 else self.read_pair(pair)
            if self.count == self.capacity:
                PyErr_CheckSignals()
                self.reserve(2 * self.capacity + 512)
            self.codes[self.count] = cell
            self.count += 1
            if cell == OUTSIDE:  # no replay gets past it
                break
        return 0

    cdef size_t read_pair(self, object pair) except? 0:
        cdef size_t cell
        try:
            if type(pair) is not tuple and isinstance(pair, (str, bytes, set, frozenset, dict)):
                raise TypeError(f"not {type(pair).__name__}")
            row, col = pair
            cell = cell_at(
                <size_t>clamped_index(row, NULL) - self.base,
                <size_t>clamped_index(col, NULL) - self.base,
            )
        except TypeError as error:
            raise TypeError(f"move {self.count + 1} must be two integers: {error}") from None
        except ValueError as error:
            raise InputError(f"move {self.count + 1} must be two integers: {error}") from None
        if cell == OUTSIDE:
            self.stray = (row, col)
        return cell

    cdef int read_array(self, object array) except -1:
        cdef Py_buffer buffer
        get_buffer(array, &buffer)
        cdef bint is_plain = (
            buffer.ndim == 2 and buffer.shape[1] == 2 and buffer.strides != NULL
            and buffer.format != NULL and buffer.format[0] in b"bhilqBHILQ" and not buffer.format[1]
        )
        cdef bint is_signed = is_plain and buffer.format[0] >= c"a"
        cdef Py_ssize_t size = buffer.itemsize
        PyBuffer_Release(&buffer)
        if not is_plain:
            copy = plain_copy(memoryview(array))
            return 0 if copy is None else self.read_array(copy)
        return read_signed(self, array, size) if is_signed else read_unsigned(self, array, size)

    cdef tuple point(self, Py_ssize_t index):
        """The move's row and column as they were given."""
        cdef int cell = code_cell(self.codes[index])
        if cell == OUTSIDE:
            return self.stray
        return cell // SIDE + self.base, cell % SIDE + self.base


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


cdef object plain_copy(array):
    """Refuse an unusual array, or copy it into a native format. None if it is empty."""
    cdef str letter = array.format.lstrip("@=<>!")
    if array.shape in ((0,), (0, 2)):
        return None
    if len(letter) != 1 or letter not in "bhilqnBHILQN":
        raise TypeError(f"an array of moves must hold integers, not format {array.format!r}")
    if array.ndim != 2 or array.shape[1] != 2:
        raise InputError(f"an array of moves has shape (n, 2), not {array.shape}")
    cdef str signed_code = {1: "b", 2: "h", 4: "i", 8: "q"}[array.itemsize]
    copy = flat_array(signed_code if letter.islower() else signed_code.upper(), array.tobytes())
    if array.format[0] in (">!" if sys.byteorder == "little" else "<"):
        copy.byteswap()
    return memoryview(copy).cast("B").cast(copy.typecode, array.shape)


cdef int read_signed(Moves moves, array, Py_ssize_t size) except -1:
    if size <= 2:
        return read_rows[int8_t](moves, array) if size == 1 else read_rows[int16_t](moves, array)
    return read_rows[int32_t](moves, array) if size == 4 else read_rows[int64_t](moves, array)


cdef int read_unsigned(Moves moves, array, Py_ssize_t size) except -1:
    if size <= 2:
        return read_rows[uint8_t](moves, array) if size == 1 else read_rows[uint16_t](moves, array)
    return read_rows[uint32_t](moves, array) if size == 4 else read_rows[uint64_t](moves, array)


cdef int read_rows(Moves moves, const integer[:, :] array) except -1:
    cdef integer stray[2]
    cdef bint has_stray
    moves.reserve(array.shape[0])
    if array.shape[0] < LONG_ARRAY:
        has_stray = encode_rows(array, moves.base, moves.codes, stray)
    else:
        with nogil:
            has_stray = encode_rows(array, moves.base, moves.codes, stray)
    moves.count = array.shape[0]
    if has_stray:
        moves.stray = (stray[0], stray[1])
    return 0


cdef bint encode_rows(
    const integer[:, :] array, int base, uint16_t* codes, integer* stray
) noexcept nogil:
    """Return whether a point is off every board, and put the first such in `stray`."""
    cdef Py_ssize_t index
    cdef integer row, col
    cdef bint has_stray = False
    for index in range(array.shape[0]):
        # Copied, because nothing promises that a buffer is aligned.
        memcpy(&row, &array[index, 0], sizeof(integer))
        memcpy(&col, &array[index, 1], sizeof(integer))
        if <uint64_t>row - base < SIDE and <uint64_t>col - base < SIDE:
            codes[index] = (row - base) * SIDE + col - base
        elif base == 0 and row < 1 and row + 1 == 0 and col == row:
            codes[index] = PASS
        else:
            codes[index] = OUTSIDE
            if not has_stray:
                stray[0], stray[1], has_stray = row, col, True
    return has_stray
