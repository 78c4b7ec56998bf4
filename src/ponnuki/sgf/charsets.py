"""The names of character sets, and texts whose syntax is not in ASCII bytes."""

import codecs
import re

from ponnuki.errors import InputError
from ponnuki.text import wide_encoding
from ponnuki.wording import quote

# Writers that name a national standard nearly always use its Windows superset.
_SUPERSETS = {
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "utf-8-sig": "utf-8",
}
# Registered and Windows names that Python lacks, without their punctuation.
_ALIASES = {
    alias: codec
    for codec, aliases in {
        "gbk": "gb231280 gb23121980 cp20936 cp51936",
        "gb18030": "cp54936 gb180302005 gb180302022",
        "cp932": "windows31j sjis mskanji",
        "cp949": "ksc56011987 ksc56011989 isoir149 cp51949",
        "cp950": "cnbig5 xbig5",
        "euc_jp": "eucpkdfmtjapanese extendedunixcodepackedformatforjapanese cp51932 cp20932",
        "utf-8": "unicode11utf8",
        "latin-1": "cp28591",
        "iso8859-8": "iso88598i iso88598e",
        "iso8859-6": "iso88596i iso88596e",
        "iso8859-15": "latin9",
        "koi8-r": "koi8 koi cp20866",
        "mac-roman": "mac",
        "cp858": "ibm00858",
    }.items()
    for alias in aliases.split()
}
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_ESCAPE = 0x1B
_ISO_2022_SHIFT = re.compile(rb"\x1b\$(?:[@B]|(\)C))")
_SYNTAX = "(;CA[+~{u0041])"


def check_encoding(encoding: str | None) -> str | None:
    """The codec for a user's `encoding`."""
    if encoding is None:
        return None
    if not isinstance(encoding, str):
        raise TypeError(f"an encoding is a str, not {type(encoding).__name__}")
    if codec := _look_up(encoding):
        return codec
    raise InputError(f"unknown encoding {quote(encoding)}")


def codec_named(label: str) -> str | None:
    """The codec for a CA value. One that moves ASCII cannot be that of the text it stands in."""
    codec = _look_up(label)
    return codec if codec and codec != "ascii" and _keeps_ascii(codec) else None


def scannable(data: bytes | str, codec: str | None) -> tuple[bytes, str | None, bool]:
    """A Scanner's arguments: bytes whose syntax is ASCII, their codec, and if it is certain."""
    if isinstance(data, bytes):
        if codec is None and data[:2] == b"(;" and _ESCAPE not in data:  # most files, quickly
            return data, None, False
        if data.startswith(codecs.BOM_UTF8):
            return data[len(codecs.BOM_UTF8) :], "utf-8", False
        whole = wide_encoding(data[:4])
        if codec and not _keeps_ascii(codec) and not data.startswith(_WIDE_MARKS):
            whole = codec
        elif not (whole or codec) and _ESCAPE in data:
            whole = _iso_2022_codec(data)
        if not whole:
            return data, codec, codec is not None
        data = data.decode(whole, "replace")
    return data.removeprefix("\ufeff").encode("utf-8", "replace"), "utf-8", True


def _look_up(label: str) -> str | None:
    name = label.strip().lower()
    squeezed = re.sub(r"[^a-z0-9]", "", name)
    plain = re.sub(r"^(?:x|cs)?(?:windows|ms|cp|)(?=\d+$)", "cp", squeezed)
    bare = re.sub(r"^(?:x|cs)", "", plain)
    spaced = re.sub(r"^(iso8859|koi8|mac)", r"\1_", bare)
    for spelling in (name, plain, bare, spaced):
        try:
            codec = codecs.lookup(_ALIASES.get(spelling, spelling)).name
            if "escape" not in codec and b"(;)\xff".decode(codec, "replace"):
                return _SUPERSETS.get(codec, codec)
        except (LookupError, ValueError):
            continue
    return None


def _keeps_ascii(codec: str) -> bool:
    return "iso2022" not in codec and _SYNTAX.encode().decode(codec, "replace") == _SYNTAX


def _iso_2022_codec(data: bytes) -> str | None:
    if not (shift := _ISO_2022_SHIFT.search(data)) or b"CA[UTF-8]" in data:
        return None
    codec = "iso2022_kr" if shift[1] else "iso2022_jp_ext"
    try:
        data.decode(codec)
    except UnicodeError:
        return None
    return codec
