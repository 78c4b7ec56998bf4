"""The choice between the ways to read a game.

Where values end depends on the encoding, and the encoding is found from the values. So a game
that leaves doubt is parsed once for each family of encodings, and the best reading wins.
"""

from ponnuki._engine.bits cimport load_eight
from ponnuki.sgf.syntax.grammar cimport parse_game
from ponnuki.sgf.syntax.tokens cimport (
    ASCII_SAFE, CA, GBK, NOWHERE, SHIFT_JIS, SZ, at, changes_stones, find, skip_blanks,
)

from ponnuki.sgf.encoding.guess import codec_of_text
from ponnuki.sgf.encoding.names import codec_named

cdef enum:
    # A parse of a damaged game may look to the end of the text. So that time stays linear,
    # parses hurry once they have read it all this many times, and at last get no second try.
    PASSES_BEFORE_HURRY = 8
    MOST_PASSES = 32
    SAMPLE_BYTES = 4096  # far more than a guess needs

cdef dict FAMILIES = {
    **dict.fromkeys(["cp932", "shift_jis_2004", "shift_jisx0213"], SHIFT_JIS),
    **dict.fromkeys(["gb18030", "cp950", "big5hkscs", "johab"], GBK),
}


cdef class Chooser:
    pass


cdef Reading best_reading(Chooser chooser):
    cdef Reading plain, reading, best, expected
    if has_read(chooser, MOST_PASSES):
        return parse(chooser, chooser.last_family, False)
    plain = strict_or_repaired(chooser, ASCII_SAFE)
    if not (plain.declared in FAMILIES or is_in_doubt(plain)):
        return plain
    best = expected = plain
    best_rank = rank_of(plain)
    for family in (SHIFT_JIS, GBK):
        reading = strict_or_repaired(chooser, family)
        if FAMILIES.get(reading.declared) == family:
            expected = reading
        if faults_of(reading) < faults_of(plain) and codec_of(reading) not in FAMILIES:
            # A name or two are easily guessed wrong. That the syntax mends is better evidence.
            likely = ("cp932",) if family == SHIFT_JIS else ("gb18030", "cp950")
            reading.codec = codec_of_text(non_ascii_sample(reading), reading.declared, likely)
        if suits_its_codec(reading) and (rank := rank_of(reading)) < best_rank:
            best, best_rank = reading, rank
    if best is not expected and (difference := first_difference(best, expected)) != NOWHERE:
        codec = codec_of(best)
        best.warn(difference, f"the moves depend on the encoding, which was taken for {codec}")
    return best


cdef Reading strict_or_repaired(Chooser chooser, Family family):
    """By the grammar; and only if that fails, with any bare ']' taken for text."""
    cdef Reading repaired, strict = parse(chooser, family, False)
    if strict.is_grammatical:
        return strict
    repaired = parse(chooser, family, True)
    return repaired if repaired.error is None else strict


cdef Reading parse(Chooser chooser, Family family, bint allows_bare_brackets):
    cdef Reading reading = Reading.__new__(Reading)
    reading.text = Text(chooser.text.bytes, chooser.text.length, family)
    reading.codec, reading.allows_bare_brackets = chooser.codec, allows_bare_brackets
    reading.is_hurried = has_read(chooser, PASSES_BEFORE_HURRY)
    parse_game(reading, chooser.start)
    reading.declared = chooser.codec or ("utf-8" if chooser.has_utf8_mark else read_ca(reading))
    chooser.bytes_read += reading.reached - reading.start
    return reading


cdef bint has_read(Chooser chooser, long long times) noexcept:
    return chooser.bytes_read > times * (chooser.text.length + 4096)


cdef tuple rank_of(Reading reading):
    """Less is better. A record that is valid in the encoding that it names beats all."""
    cdef bint suits = suits_its_codec(reading)
    is_valid = suits and reading.is_grammatical and codec_of(reading) == reading.declared
    return not is_valid, faults_of(reading), not suits


cdef tuple faults_of(Reading reading):
    return reading.error is not None, len(reading.warnings)


cdef bint suits_its_codec(Reading reading) except -1:
    return FAMILIES.get(codec_of(reading), ASCII_SAFE) == reading.text.family


cdef bint is_in_doubt(Reading reading) noexcept:
    """Could a character's second byte have been taken for a backslash or a ']'?"""
    cdef const Text* text = &reading.text
    cdef int offset = reading.start
    cdef bint may_end_early = reading.following.is_bare or (
        skip_blanks(text, reading.end) < reading.following.offset
    )
    if may_end_early or not reading.is_grammatical:
        return skip_ascii(text, offset, reading.end) < reading.end
    while offset < reading.end:
        offset = find(text, c"\\", offset + 1, reading.end)
        if offset < reading.end and text.bytes[offset - 1] >= 0x80:
            return True
    return False


cdef int first_difference(Reading one, Reading other) except -2:
    """The first move, setup or size that only one of two readings has, or NOWHERE."""
    return min(stone_offsets(one) ^ stone_offsets(other), default=NOWHERE)


cdef set stone_offsets(Reading reading):
    cdef int index
    return {
        reading.values[index].start
        for index in range(reading.count)
        if changes_stones(reading.values[index].name) or reading.values[index].name == SZ
    }


cdef str read_ca(Reading reading):
    cdef int index = 0
    while index < reading.count and reading.values[index].node == 0:
        value = &reading.values[index]
        if value.name == CA:
            label = reading.text.bytes[value.start:min(value.end, value.start + 99)]
            return codec_named(label.decode("latin-1"))
        index += 1
    return None


cdef str codec_of(Reading reading):
    if reading.codec is None:
        reading.codec = codec_of_text(non_ascii_sample(reading), reading.declared)
    return reading.codec


cdef bytes non_ascii_sample(Reading reading):
    """The first runs of bytes over 127, each with the byte before it and the one after it."""
    cdef char sample[SAMPLE_BYTES]
    cdef const Text* text = &reading.text
    cdef int length = 0, offset = reading.start, end = reading.end
    while offset < end and length < SAMPLE_BYTES:
        if (text.bytes[offset] | at(text, offset - 1)) < 0x80:
            offset = max(offset, skip_ascii(text, offset, end) - 1)
        sample[length] = text.bytes[offset]
        length += 1
        offset += 1
    return sample[:length]


cdef inline int skip_ascii(const Text* text, int offset, int end) noexcept nogil:
    while offset + 8 <= end and not load_eight(text.bytes + offset) & 0x8080808080808080ULL:
        offset += 8
    while offset < end and text.bytes[offset] < 0x80:
        offset += 1
    return offset
