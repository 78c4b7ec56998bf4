"""The text of a game's root node and game information."""

from cpython.unicode cimport PyUnicode_AsUTF8, PyUnicode_Decode, PyUnicode_DecodeASCII

from ponnuki.sgf.tokens cimport C, CA, GC, LONG_NAME, Text, at, skip_letters
from ponnuki.sgf.tree cimport Value

import re
from functools import lru_cache

from ponnuki.sgf.charsets import codec_named
from ponnuki.sgf.guess import likeliest_codec

cdef enum:
    SAMPLE_BYTES = 4096  # far more than a guess needs
    NAME_SLOTS = 1024

# By slot_of(). All games share these keys.
cdef tuple SHORT_NAMES = tuple([
    (chr(64 + slot // 32) + chr(64 + slot % 32)).lstrip("@") for slot in range(NAME_SLOTS)
])
cdef list GAME_INFO = "AN BR BT CP DT EV GC GN HA KM ON OT PB PC PW RE RO RU SO TM US WR WT".split()
cdef bytes IS_GAME_INFO = bytes([name in GAME_INFO for name in SHORT_NAMES])
cdef object ESCAPE = re.compile(r"\\(?:\r\n|\n\r|[\r\n]|(.)|\Z)", re.DOTALL)
cdef object LINE_BREAK = re.compile(r"\r\n|\n\r|\r")
cdef object cached_codec_named = lru_cache(codec_named)


cdef str declared_codec(Tree tree):
    cdef int index
    for index in range(tree.count):
        if tree.values[index].node:
            break
        if tree.values[index].name == CA:
            label = tree.text.bytes[tree.values[index].start:tree.values[index].end]
            return cached_codec_named(label[:99].decode("latin-1"))
    return None


cdef str codec_of(Tree tree):
    if tree.codec is None:
        sample = non_ascii_sample(&tree.text, tree.start, tree.end)
        is_utf8 = tree.declared in (None, "utf-8") and is_plainly_utf8(sample)
        tree.codec = "utf-8" if is_utf8 else likeliest_codec(sample, tree.declared)
    return tree.codec


cdef bytes non_ascii_sample(const Text* text, int start, int end):
    """The runs of bytes over 127, each with the byte before it and the two after it."""
    cdef bytearray sample = bytearray()
    cdef int first, offset = start
    while offset < end and len(sample) < SAMPLE_BYTES:
        if text.bytes[offset] < 0x80:
            offset += 1
            continue
        first = offset - 1
        while offset < end and (
            text.bytes[offset] | at(text, offset - 1) | at(text, offset - 2)
        ) >= 0x80:
            offset += 1
        sample += text.bytes[max(first, start):offset]
    return bytes(sample)


cdef bint is_plainly_utf8(bytes sample) except -1:
    """Valid, or as Fox damages it: mostly whole, with a '?' for each byte that was lost."""
    cdef Py_ssize_t broken = 0, wide = 0
    cdef Py_UCS4 character
    for character in sample.decode("utf-8", "replace"):
        broken += character == 0xFFFD
        wide += 0x800 <= character < 0xFFFD
    return broken == 0 or (wide >= max(broken, 2) and b"?" in sample)


cdef dict read_info(Tree tree):
    """The root's properties, and the game information of the first node that has any."""
    cdef dict info = {}, lists = {}
    cdef const Value* value
    cdef int index, info_node = -1
    cdef str name = None
    for index in range(tree.count):
        value = &tree.values[index]
        if info_node != -1 and value.node > info_node:
            break
        if value.name != LONG_NAME and IS_GAME_INFO[slot_of(value.name)]:
            info_node = value.node
        elif value.node:
            continue
        if index == 0 or value.name_start != tree.values[index - 1].name_start:
            name = name_of(&tree.text, value)
        count, text = len(info), text_of(tree, value)
        first = info.setdefault(name, text)
        if len(info) == count:
            lists.setdefault(name, [first]).append(text)
    for name, texts in lists.items():
        info[name] = ",".join(texts)
    return info


cdef str name_of(const Text* text, const Value* value):
    if value.name != LONG_NAME:
        return SHORT_NAMES[slot_of(value.name)]
    letters = text.bytes[value.name_start:skip_letters(text, value.name_start)]
    return "".join(filter(str.isupper, letters.decode("ascii")))


cdef inline int slot_of(int name) noexcept nogil:
    """A name of one or two capitals as a number of five bits each."""
    return (name >> 8 & 31) << 5 | name & 31


cdef str text_of(Tree tree, const Value* value):
    """Decode a value, and apply the specification's rules for Text and SimpleText."""
    cdef const char* start = <const char*>tree.text.bytes + value.start
    cdef int length = value.end - value.start
    cdef bint is_ascii = True, is_plain = True, is_multiline = value.name in (C, GC)
    cdef unsigned char byte
    cdef str text
    for byte in (<const unsigned char*>start)[:length]:
        is_ascii &= byte < 0x80
        is_plain &= byte != c"\\" and (byte >= c" " or (byte == c"\n" and is_multiline))
    if is_ascii:
        text = PyUnicode_DecodeASCII(start, length, NULL)
    else:
        text = PyUnicode_Decode(start, length, PyUnicode_AsUTF8(codec_of(tree)), "replace")
    if is_plain:
        return text
    if "\\" in text:
        text = "".join(filter(None, ESCAPE.split(text)))
    if "\r" in text:
        text = LINE_BREAK.sub("\n", text)
    text = text.replace("\t", " ").replace("\v", " ").replace("\f", " ")
    return text if is_multiline else text.replace("\n", " ")
