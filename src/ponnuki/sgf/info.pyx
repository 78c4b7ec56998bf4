"""The text of a game's root node and game information."""

from cpython.unicode cimport PyUnicode_Decode, PyUnicode_DecodeASCII

from ponnuki.sgf.tokens cimport C, CA, GC, LONG_NAME, Text, at, skip_letters
from ponnuki.sgf.tree cimport Value

import re
from functools import lru_cache

from ponnuki.sgf.charsets import codec_named
from ponnuki.sgf.guess import likeliest_codec

cdef enum:
    SAMPLE_BYTES = 4096  # far more than a guess needs

cdef frozenset GAME_INFO = frozenset(
    "AN BR BT CP DT EV GC GN HA KM ON OT PB PC PW RE RO RU SO TM US WR WT".split()
)
cdef object ESCAPE = re.compile(r"\\(?:\r\n|\n\r|[\r\n]|(.)|\Z)", re.DOTALL)
cdef object LINE_BREAK = re.compile(r"\r\n|\n\r|\r")
cdef object cached_codec_named = lru_cache(codec_named)
cdef dict SHORT_NAMES = {}  # so that all games share their keys


cdef str declared_codec(Tree tree):
    cdef int index
    for index in range(tree.count):
        if tree.values[index].node:
            break
        if tree.values[index].name == CA:
            label = tree.text.bytes[tree.values[index].start:tree.values[index].end]
            return cached_codec_named(label[:99].decode("latin-1"))
    return None


cdef str choose_codec(Tree tree, str declared):
    cdef bytes sample = non_ascii_sample(&tree.text, tree.start, tree.end)
    if declared in (None, "utf-8") and is_plainly_utf8(sample):
        return "utf-8"
    return likeliest_codec(sample, declared)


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


cdef dict read_info(Tree tree, str codec, str declared):
    cdef dict info = {}, lists = {}
    cdef const Value* value
    cdef int index, info_node = -1
    cdef str name = None
    for index in range(tree.count):
        value = &tree.values[index]
        if info_node != -1 and value.node > info_node:
            break
        if value.node and value.name < 256:  # no game information has a name of one letter
            continue
        if index == 0 or value.name_start != tree.values[index - 1].name_start:
            name = name_of(&tree.text, value)
        if name in GAME_INFO:
            info_node = value.node
        elif value.node:
            continue
        if is_plain(&tree.text, value):
            text = PyUnicode_DecodeASCII(
                <const char*>tree.text.bytes + value.start, value.end - value.start, NULL
            )
        else:
            codec = codec or choose_codec(tree, declared)
            text = decoded(&tree.text, value, codec)
        if name in info:
            lists.setdefault(name, [info[name]]).append(text)
        else:
            info[name] = text
    for name, texts in lists.items():
        info[name] = ",".join(texts)
    return info


cdef str name_of(const Text* text, const Value* value):
    if value.name == LONG_NAME:
        letters = text.bytes[value.name_start:skip_letters(text, value.name_start)]
        return "".join(filter(str.isupper, letters.decode("ascii")))
    name = SHORT_NAMES.get(value.name)
    if name is None:
        name = SHORT_NAMES[value.name] = (chr(value.name >> 8) + chr(value.name & 255)).lstrip("\0")
    return name


cdef inline bint is_plain(const Text* text, const Value* value) noexcept nogil:
    """Is it printable ASCII with no escape?"""
    cdef int offset
    for offset in range(value.start, value.end):
        if not c" " <= text.bytes[offset] <= c"~" or text.bytes[offset] == c"\\":
            return False
    return True


cdef str decoded(const Text* source, const Value* value, str codec):
    """Apply the specification's rules for Text and SimpleText."""
    cdef str text = PyUnicode_Decode(
        <const char*>source.bytes + value.start, value.end - value.start, codec.encode(), "replace"
    )
    if "\\" in text:
        text = "".join(filter(None, ESCAPE.split(text)))
    if "\r" in text:
        text = LINE_BREAK.sub("\n", text)
    for blank in "\t\v\f" if value.name in (C, GC) else "\t\v\f\n":
        text = text.replace(blank, " ")
    return text
