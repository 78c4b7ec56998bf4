# LF, CRLF and CR all end a line, and a chunk may end between the two bytes of a CRLF.


cdef inline bint is_line_end(unsigned char byte) noexcept nogil:
    return byte == c"\n" or byte == c"\r"


cdef inline bint is_space(unsigned char byte) noexcept nogil:
    return byte == c" " or byte == c"\t"


cdef inline bint completes_crlf(unsigned char byte, bint* after_cr) noexcept nogil:
    """Call for each byte in turn. True for the LF of a CRLF, which the reader must skip."""
    cdef bint completes = after_cr[0] and byte == c"\n"
    after_cr[0] = byte == c"\r"
    return completes
