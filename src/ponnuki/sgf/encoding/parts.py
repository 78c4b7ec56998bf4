"""UTF-16, UTF-32 and ISO 2022 hide SGF's syntax, so they are turned into UTF-8 before the parse.

Files are joined with no thought for their encodings, so a file may have several parts.
"""

import codecs
import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from ponnuki.sgf.encoding.names import keeps_ascii
from ponnuki.text import wide_encoding

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# "(;GM[" in characters of one, two or four bytes. Between them stand none, one or three zeros.
_GAME_START = re.compile(rb"\((\0{3}|\0?)(?:\s\1){0,9};\1(?:\s\1){0,9}(?:[A-Za-z]\1){1,20}\[")
# By the bytes in a character: a byte order mark, with nothing but blanks after it.
_MARKS = {
    1: re.compile(rb"\xef\xbb\xbf\s*\Z"),
    2: re.compile(rb"(\xfe\xff|\xff\xfe)[\0\s]*\Z"),
    4: re.compile(rb"(\0\0\xfe\xff|\xff\xfe)[\0\s]*\Z"),
}
_ESCAPE = 0x1B
_ISO_2022_SHIFT = re.compile(rb"\x1b\$(?:[@B]|(\)C))")

# Bytes with SGF's syntax in plain ASCII; their codec, if that is certain; and the codec that they
# were converted from, if any.
Part = tuple[bytes, str | None, str | None]


def parts_of(data: bytes | str, codec: str | None) -> list[Part]:
    """`codec` is the user's. A byte order mark overrules it."""
    if isinstance(data, str):
        return [(data.encode("utf-8", "replace"), "utf-8", None)]
    if codec and data.startswith(_BYTE_ORDER_MARKS):
        codec = None
    elif codec and not keeps_ascii(codec):
        return [_converted(data, codec)]
    if 0 not in data and _ESCAPE not in data:
        return [(data, codec, None)]
    parts = []
    for piece, width in _split_by_width(data):
        if width > 1:
            order = (wide_encoding(piece[:4]) or "le")[-2:]
            parts.append(_converted(piece, f"utf-{8 * width}-{order}"))
        elif codec is None and _ISO_2022_SHIFT.search(piece):
            parts.append(_without_iso_2022(piece))
        else:
            parts.append((piece, codec, None))
    return parts


def _split_by_width(data: bytes) -> Iterator[tuple[bytes, int]]:
    """Cut before each game that has a byte order mark, or another width or byte order."""
    start, width, previous = 0, len(" ".encode(wide_encoding(data[:4]) or "ascii")), None
    for game in _GAME_START.finditer(data):
        cut, new_width = game.start(), len(game[1]) + 1
        is_aligned, previous = previous is None or (cut - previous) % width == 0, cut
        if mark := _MARKS[new_width].search(data, max(cut - 64, 0), cut):
            cut = mark.start()
        elif new_width == width and is_aligned:
            continue
        elif data[cut - 1 : cut] == b"\0" and (len(data) - cut) % new_width:
            cut -= new_width - 1  # big-endian: its zeros come first
        if new_width == 1 and width > 1:  # the line breaks before the game are not wide either
            end = max(data.rfind(b"\0", start, cut) + 1, start)
            cut = min(end + (start - end) % width, cut)
        yield data[start:cut], width
        start, width = cut, new_width
    yield data[start:], width


def _without_iso_2022(data: bytes) -> Part:
    """Its games are of seven bits. Any others, and those that say they are UTF-8, are kept."""
    cuts = sorted({0, *(game.start() for game in _GAME_START.finditer(data)), len(data)})
    games = (data[start:end] for start, end in pairwise(cuts))
    parts = []
    for is_7_bit, group in groupby(games, lambda g: g.isascii() and b"CA[UTF-8]" not in g):
        piece = b"".join(group)
        shift = _ISO_2022_SHIFT.search(piece)
        codec = "iso2022_kr" if shift and shift[1] else "iso2022_jp_ext"
        is_valid = shift and is_7_bit and "\ufffd" not in piece.decode(codec, "replace")
        parts.append(_converted(piece, codec) if is_valid else (piece, None, None))
    # A cut may have been at a variation, so the pieces are joined again.
    return parts[0] if len(parts) == 1 else (b"".join(part[0] for part in parts), None, None)


def _converted(data: bytes, codec: str) -> Part:
    return data.decode(codec, "replace").encode("utf-8", "replace"), "utf-8", codec
