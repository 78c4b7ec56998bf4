# The compiler intrinsics that the core uses. All have portable fallbacks.

cdef extern from *:
    """
    #if defined(__GNUC__) || defined(__clang__)
    #define ponnuki_lowest_bit(mask) ((unsigned) __builtin_ctz(mask))
    #else
    static unsigned ponnuki_lowest_bit(unsigned mask) {
        unsigned index = 0;
        while (!(mask >> index & 1)) index++;
        return index;
    }
    #endif
    """
    # The index of the lowest set bit. The mask must not be zero.
    unsigned lowest_bit "ponnuki_lowest_bit"(unsigned mask) noexcept nogil

    # Cython's own macros: they tell the compiler which path to keep its registers for.
    bint likely(unsigned value) noexcept nogil
    bint unlikely(unsigned value) noexcept nogil
