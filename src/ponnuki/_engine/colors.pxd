# Stones as bits, from an array of colors: a byte for each point, row by row.

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from ponnuki._engine.bits cimport gather_bits, load_four
from ponnuki._engine.grid cimport BLACK, EMPTY, SIDE, WHITE, Position

cdef enum:
    PACKED_BYTES = 48  # a bit for each point of any board, in whole words

# Point k is bit k % 8 of byte k // 8. Bits beyond the board are zero.
cdef struct Packed:
    uint8_t black[PACKED_BYTES]
    uint8_t white[PACKED_BYTES]


cdef inline void pack_sixteen(const uint8_t* colors, Packed* packed, int group) noexcept nogil:
    cdef unsigned black = gather_bits(colors, 0), white = gather_bits(colors, 1)
    packed.black[2 * group], packed.black[2 * group + 1] = black, black >> 8
    packed.white[2 * group], packed.white[2 * group + 1] = white, white >> 8


cdef inline void pack_colors(const uint8_t* colors, int count, Packed* packed) noexcept nogil:
    cdef uint8_t last[16]
    cdef int group, whole = count // 16
    memset(packed, 0, sizeof(Packed))
    memset(last, EMPTY, 16)
    memcpy(last, &colors[16 * whole], count % 16)
    for group in range(whole):
        pack_sixteen(&colors[16 * group], packed, group)
    pack_sixteen(last, packed, whole)


cdef inline bint are_colors(const uint8_t* colors, int count) noexcept nogil:
    cdef uint8_t highest = 0
    cdef int index
    for index in range(count):
        highest = max(highest, colors[index])
    return highest <= WHITE


cdef inline bint read_colors(
    const uint8_t* colors, int rows, int cols, Position* position
) noexcept nogil:
    """False if a byte is not a color. Liberties are not checked."""
    cdef Packed packed
    cdef uint32_t black, white, points
    cdef int row
    cdef unsigned first
    pack_colors(colors, rows * cols, &packed)
    position.rows, position.cols = rows, cols
    for row in range(SIDE):
        first, points = row * cols, (1 << cols) - 1 if row < rows else 0
        black = load_four(&packed.black[first // 8]) >> first % 8 & points
        white = load_four(&packed.white[first // 8]) >> first % 8 & points
        position.points[EMPTY][row] = points ^ black ^ white
        position.points[BLACK][row], position.points[WHITE][row] = black, white
    return are_colors(colors, rows * cols)
