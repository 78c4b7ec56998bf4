"""UTF-16, UTF-32 and ISO 2022 hide SGF's syntax, so they are turned into UTF-8 before the parse.

Files are joined with no thought for their encodings, so a file may have several parts.
"""

import codecs
import re
from collections.abc import Iterator
from itertools import pairwise

from ponnuki.sgf.encoding.names import keeps_ascii
from ponnuki.text import wide_encoding

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# Like "(;B[", "(GM[" or ";GM[". In a wide encoding, zeros stand in place of each '_'.
_START = rb"(?:\(_(?:\s_)*;_(?:[\s;]_)*(?:[A-Za-z]_)+|[(;]_(?:\s_)*(?:G_M|F_F|S_Z|C_A)_)(?:\s_)*\["
_WIDTHS = (1, 2, 4)  # bytes a character
_GAME_START = re.compile(b"|".join(b"(%s)" % _START.replace(b"_", bytes(n - 1)) for n in _WIDTHS))
# By the bytes in a character: a byte order mark, with nothing but blanks after it.
_MARKS = {
    1: re.compile(rb"\xef\xbb\xbf\s*\Z"),
    2: re.compile(rb"(\xfe\xff|\xff\xfe)[\0\s]*\Z"),
    4: re.compile(rb"(\0\0\xfe\xff|\xff\xfe)[\0\s]*\Z"),
}
_ESCAPE = 0x1B
_JAPANESE_SHIFT, _KOREAN_HEADER = re.compile(rb"\x1b\$[@B]"), b"\x1b$)C"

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
            order = "be" if piece.startswith((b"\0", codecs.BOM_UTF16_BE)) else "le"
            parts.append(_converted(piece, f"utf-{8 * width}-{order}"))
        elif codec is None and _ESCAPE in piece:
            parts.append(_without_iso_2022(piece))
        else:
            parts.append((piece, codec, None))
    return parts


def _split_by_width(data: bytes) -> Iterator[tuple[bytes, int]]:
    """Cut before each game that has a byte order mark, or another width or byte order."""
    start, width, previous = 0, len(" ".encode(wide_encoding(data[:4]) or "ascii")), None
    for game in _GAME_START.finditer(data):
        cut, new_width = game.start(), _WIDTHS[(game.lastindex or 1) - 1]
        is_aligned, previous = previous is None or (cut - previous) % width == 0, cut
        if mark := _MARKS[new_width].search(data, max(cut - 64, 0), cut):
            cut = mark.start()
        elif new_width == width and is_aligned:
            continue
        elif width == 1 and _is_big_endian(data, cut, new_width):
            cut -= new_width - 1
        if new_width == 1 and width > 1:  # the line breaks before the game are not wide either
            end = max(data.rfind(b"\0", start, cut) + 1, start)
            cut = min(end + (start - end) % width, cut)
        yield data[start:cut], width
        start, width = cut, new_width
    yield data[start:], width


def _is_big_endian(data: bytes, game: int, width: int) -> bool:
    """Zeros come before its '('. So they do after a little-endian line break: then count bytes."""
    before = data[max(game - width, 0) : game]
    is_certain = not before[:1].isspace()
    return before.endswith(bytes(width - 1)) and (is_certain or (len(data) - game) % width > 0)


def _without_iso_2022(data: bytes) -> Part:
    """A cut may be at a variation, so the pieces are joined again."""
    header = _KOREAN_HEADER * (_KOREAN_HEADER in data)  # a file has it only once
    if whole := _from_iso_2022(data, header):
        return whole
    cuts = [0, *(game.start() for game in _GAME_START.finditer(data)), len(data)]
    games = (data[start:end] for start, end in pairwise(cuts))
    return b"".join((_from_iso_2022(game, header) or [game])[0] for game in games), None, None


def _from_iso_2022(data: bytes, korean_header: bytes) -> Part | None:
    is_japanese = _JAPANESE_SHIFT.search(data)
    if not (is_japanese or korean_header) or not data.isascii() or b"CA[UTF-8]" in data:
        return None
    if is_japanese:
        part = _converted(data, "iso2022_jp_ext")
    else:
        part = _converted(korean_header + data, "iso2022_kr")
    return None if "\ufffd".encode() in part[0] else part


def _converted(data: bytes, codec: str) -> Part:
    return data.decode(codec, "replace").encode("utf-8", "replace"), "utf-8", codec
