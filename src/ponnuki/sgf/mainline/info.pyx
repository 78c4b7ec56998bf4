"""The text of a game's root node and game information."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_AsUTF8, PyUnicode_Decode, PyUnicode_DecodeASCII

from ponnuki.sgf.syntax.choice cimport codec_of
from ponnuki.sgf.syntax.reading cimport SIGNAL_STEPS, Value
from ponnuki.sgf.syntax.tokens cimport C, GC, LONG_NAME, RE, Text, skip_letters

import re

cdef enum:
    NAME_SLOTS = 1024

# By slot_of(). All games share these keys.
cdef tuple SHORT_NAMES = tuple([
    (chr(64 + slot // 32) + chr(64 + slot % 32)).lstrip("@") for slot in range(NAME_SLOTS)
])
cdef list GAME_INFO = "AN BR BT CP DT EV GC GN HA KM ON OT PB PC PW RE RO RU SO TM US WR WT".split()
cdef bytes IS_GAME_INFO = bytes([name in GAME_INFO for name in SHORT_NAMES])
cdef object ESCAPE = re.compile(r"\\(?:\r\n|\n\r|[\r\n]|(.)|\Z)", re.DOTALL)
cdef object LINE_BREAK = re.compile(r"\r\n|\n\r|\r")


cdef dict read_info(Reading reading):
    cdef dict info = {}, lists = {}
    cdef const Value* value
    cdef int index, info_node = -1
    cdef str name = None
    for index in range(reading.count):
        value = &reading.values[index]
        if info_node != -1 and value.node > info_node:
            break
        if value.name != LONG_NAME and IS_GAME_INFO[slot_of(value.name)]:
            info_node = value.node
        elif value.node:
            continue
        if index == 0 or value.name_start != reading.values[index - 1].name_start:
            name = name_of(&reading.text, value)
        if index % SIGNAL_STEPS == SIGNAL_STEPS - 1:
            PyErr_CheckSignals()
        count, text = len(info), text_of(reading, value)
        first = info.setdefault(name, text)
        if len(info) == count:
            lists.setdefault(name, [first]).append(text)
    for name, texts in lists.items():
        info[name] = ",".join(texts)
    if "RE" not in info:  # OGS has written it in the last node
        for index in range(reading.count):
            if reading.values[index].name == RE:
                info["RE"] = text_of(reading, &reading.values[index])
    return info


cdef str name_of(const Text* text, const Value* value):
    if value.name != LONG_NAME:
        return SHORT_NAMES[slot_of(value.name)]
    letters = text.bytes[value.name_start:skip_letters(text, value.name_start)]
    return "".join(filter(str.isupper, letters.decode("ascii")))


cdef inline int slot_of(int name) noexcept nogil:
    """A name of one or two capitals as a number of five bits each."""
    return (name >> 8 & 31) << 5 | name & 31


cdef str text_of(Reading reading, const Value* value):
    """Decode a value, and apply the specification's rules for Text and SimpleText."""
    cdef const char* start = <const char*>reading.text.bytes + value.start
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
        text = PyUnicode_Decode(start, length, PyUnicode_AsUTF8(codec_of(reading)), "replace")
    if is_plain:
        return text
    if "\\" in text:
        text = "".join(filter(None, ESCAPE.split(text)))
    if "\r" in text:
        text = LINE_BREAK.sub("\n", text)
    text = text.replace("\t", " ").replace("\v", " ").replace("\f", " ")
    return text if is_multiline else text.replace("\n", " ")
