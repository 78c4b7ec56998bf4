"""The names of character sets, as records and users spell them."""

import codecs
import re
from functools import lru_cache

from ponnuki.errors import InputError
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


@lru_cache
def codec_named(label: str) -> str | None:
    """The codec for a CA value. It was just read as ASCII, so CA[UTF-16] cannot be right."""
    codec = _look_up(label)
    return codec if codec and codec != "ascii" and keeps_ascii(codec) else None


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


def keeps_ascii(codec: str) -> bool:
    """Does text in this encoding show its syntax as plain ASCII bytes?"""
    return "iso2022" not in codec and _SYNTAX.encode().decode(codec, "replace") == _SYNTAX
