"""CRLF and CR to LF. With bytes.replace, this would take half as long as the whole solve."""


def with_line_feeds(bytes text not None):
    cdef bytearray result = bytearray(len(text))
    cdef unsigned char* kept = result
    cdef unsigned char byte, previous = 0
    cdef Py_ssize_t length = 0
    for byte in text:
        kept[length] = c"\n" if byte == c"\r" else byte
        length += (byte != c"\n") | (previous != c"\r")
        previous = byte
    return kept[:length]
