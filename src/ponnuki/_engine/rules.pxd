# The rule sets. They differ only in the suicides and the repetitions that they refuse.

cdef enum Rules:
    CONTEST  # refuses neither
    JAPANESE  # simple ko
    CHINESE  # positional superko, like the next
    TROMP_TAYLOR
    AGA  # situational superko, like the next
    NEW_ZEALAND


cdef inline bint allows_suicide(Rules rules, int stones) noexcept nogil:
    return rules == CONTEST or (stones > 1 and rules in (TROMP_TAYLOR, NEW_ZEALAND))


cdef inline bint has_superko(Rules rules) noexcept nogil:
    return rules >= CHINESE


cdef inline bint is_situational(Rules rules) noexcept nogil:
    """Is the side to move a part of what may not be repeated?"""
    return rules >= AGA
