# What the stones of a position reach, along the lines.

from ponnuki._engine.grid cimport EMPTY, Position, opponent
from ponnuki._engine.masks cimport Mask, around, count_points, flood, points_of, without


cdef inline Mask without_liberty(Mask stones, Mask empty) noexcept nogil:
    """The stones, all of one color, that reach no liberty."""
    return without(stones, flood(around(empty), stones))


cdef inline int count_area(const Position* position, int color) noexcept nogil:
    """A color's stones, and the empty points that reach it alone."""
    cdef Mask own = points_of(position, color), empty = points_of(position, EMPTY)
    cdef Mask contested = flood(around(points_of(position, opponent(color))), empty)
    return count_points(own) + count_points(without(flood(around(own), empty), contested))
