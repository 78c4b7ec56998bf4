"""The rows that wait for a batch, held compactly. It trusts the arrays that batching.py gives."""

cimport cython
from cpython.bytearray cimport PyByteArray_Resize
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from ponnuki._engine.bits cimport lowest_bit, prefetch
from ponnuki._engine.codes cimport CODE_BYTES, code_cell, code_color, load_code
from ponnuki._engine.colors cimport PACKED_WORDS, Packed, pack_colors
from ponnuki._engine.grid cimport BLACK, EMPTY, PASS, WHITE, point_of

# A game's rows are in order, so the positions before a row are in the rows before it.
cdef struct Row:
    Packed stones
    int64_t game
    int32_t ply
    float outcome, komi
    int16_t move
    uint8_t color

cdef Packed NO_STONES


@cython.final
cdef class Pool:
    cdef public Py_ssize_t count  # setting it to 0 empties the pool, and keeps its memory
    cdef bytearray rows, marks  # the second has a byte for each point of each row, or nothing
    cdef int cols, points

    def __cinit__(self, int rows, int cols):
        self.rows, self.marks, self.cols, self.points = bytearray(), bytearray(), cols, rows * cols

    def add(self, bytes codes, dict planes, int64_t game, float won, float komi):
        """A row for each stored move code. `won` is Black's outcome."""
        cdef const uint8_t[:, :, ::1] stones = planes.get("stones"), marks = planes.get("marks")
        cdef Py_ssize_t ply, count = len(codes) // CODE_BYTES, points = self.points
        cdef Row* row = <Row*>room(self.rows, self.count, count, sizeof(Row))
        for ply in range(count):
            code = load_code(<const uint8_t*>codes + CODE_BYTES * ply)
            row.game, row.ply, row.komi, row.color = game, ply, komi, code_color(code)
            row.outcome = won if row.color == BLACK else 0 - won  # so that a draw is not -0.0
            row.move = points if code_cell(code) == PASS else point_of(code_cell(code), self.cols)
            if stones is not None:
                pack_colors(&stones[ply, 0, 0], points, &row.stones)
            row += 1
        if marks is not None:
            memcpy(room(self.marks, self.count, count, points), &marks[0, 0, 0], count * points)
        self.count += count

    def write(
        self, dict batch, Py_ssize_t at,
        const int64_t[::1] order, const uint16_t[:, ::1] maps, const uint8_t[::1] chosen,
    ):
        """Write the rows in `order` to the batch from `at` on, each through its chosen map."""
        cdef uint8_t[:, :, :, ::1] stones = batch.get("stones")
        cdef uint8_t[:, :, ::1] marks = batch.get("marks")
        cdef uint8_t[::1] color = batch["color"]
        cdef int16_t[::1] move = batch["move"]
        cdef float[::1] outcome = batch["outcome"], komi = batch["komi"]
        cdef int64_t[::1] game = batch["game"]
        cdef int32_t[::1] ply = batch["ply"]
        cdef const Row* rows = <Row*><char*>self.rows
        cdef const uint8_t* held = self.marks
        cdef Py_ssize_t index, later, points = self.points
        cdef Py_ssize_t history = 1 if stones is None else stones.shape[1]
        with nogil:
            for index in range(order.shape[0]):
                # Shuffled rows are far apart, and waiting for them would double the time.
                later = order[min(index + 2, order.shape[0] - 1)]
                fetch(&rows[max(later + 1 - history, 0)], &rows[later + 1])
                row, goes_to = &rows[order[index]], &maps[chosen[index], 0]
                color[at], move[at], outcome[at] = row.color, goes_to[row.move], row.outcome
                komi[at], game[at], ply[at] = row.komi, row.game, row.ply
                if marks is not None:
                    fetch(&held[later * points], &held[(later + 1) * points])
                    write_marks(&held[order[index] * points], goes_to, points, &marks[at, 0, 0])
                if stones is not None:
                    write_history(row, goes_to, points, history, &stones[at, 0, 0, 0])
                at += 1


cdef uint8_t* room(bytearray store, Py_ssize_t used, Py_ssize_t more, Py_ssize_t size) except NULL:
    """The address of item `used`, with room for `more` items of `size` bytes."""
    if len(store) < (used + more) * size:
        PyByteArray_Resize(store, (used + more) * size)
    return <uint8_t*>store + used * size


cdef inline void fetch(const void* first, const void* end) noexcept nogil:
    while first < end:
        prefetch(first)
        first = <const char*>first + 64


cdef void write_marks(
    const uint8_t* marks, const uint16_t* goes_to, Py_ssize_t points, uint8_t* plane
) noexcept nogil:
    cdef Py_ssize_t first, point
    for first in range(0, points - 7, 8):  # unrolled
        for point in range(8):
            plane[goes_to[first + point]] = marks[first + point]
    for point in range(points & ~7, points):
        plane[goes_to[point]] = marks[point]


cdef void write_history(
    const Row* row, const uint16_t* goes_to, Py_ssize_t points, Py_ssize_t history, uint8_t* plane
) noexcept nogil:
    """Each older plane is a copy with a few changes, so the stones are mapped only once."""
    cdef const Packed* written = &NO_STONES
    cdef Py_ssize_t age
    memset(plane, EMPTY, points)
    for age in range(history):
        if age > 0:
            plane = <uint8_t*>memcpy(plane + points, plane, points)
        if age <= row.ply:
            toggle_changes(written.black, row[-age].stones.black, BLACK, goes_to, plane)
            toggle_changes(written.white, row[-age].stones.white, WHITE, goes_to, plane)
            written = &row[-age].stones


cdef inline void toggle_changes(
    const uint64_t* old, const uint64_t* new, int color, const uint16_t* goes_to, uint8_t* plane
) noexcept nogil:
    cdef uint64_t changed
    cdef int word
    for word in range(PACKED_WORDS):
        changed = old[word] ^ new[word]
        while changed:
            plane[goes_to[64 * word + lowest_bit(changed)]] ^= color
            changed &= changed - 1
