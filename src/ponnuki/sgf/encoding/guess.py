"""The encoding of a text, given a sample that holds its bytes over 127."""

import re
from functools import lru_cache

from ponnuki.sgf.encoding.names import codec_named

NAME_SAMPLE_BYTES = 1024

_CANDIDATES = ("cp1252", "cp1251", "gb18030", "big5", "cp932", "cp949")
# Fox writes '?' in place of a byte of UTF-8.
_FOX_CUT = re.compile(rb"[\xe0-\xef][\x80-\xbf]?\?")
# What the wrong encoding makes of a text: control codes, private use, or "ÍõÐ¡Ã÷".
_GARBLED = re.compile("[\x80-\x9f\ue000-\uf8ff]|[\xa1-\xff]{4}")
# A short Chinese name can be valid UTF-8 by chance (陆 in GBK is "½"), but hardly such as this.
_REAL_UTF8 = re.compile(r"[^\0-\u07ff]|[A-Za-z][^\0-\x7f]|[^\0-\x7f]([a-z]|[^\0-\x7f]{3})")


def codec_of_text(sample: bytes, declared: str | None, likely: tuple[str, ...] = ()) -> str:
    """Files are often converted to UTF-8 with CA left as it was, so UTF-8 comes first.

    The first of `likely` that the text fits takes the place of a guess.
    """
    is_utf8 = _is_mostly_utf8(sample)
    if is_utf8 and (
        declared in (None, "utf-8") or _REAL_UTF8.search(sample.decode(errors="ignore"))
    ):
        return "utf-8"
    if declared and _fits(sample, declared):
        is_single_byte = len(sample.decode(declared, "replace")) == len(sample)
        return "utf-8" if is_utf8 and is_single_byte else declared
    if is_utf8:
        return "utf-8"
    fitting = (codec for codec in likely if _fits(sample, codec))
    return next(fitting, None) or _guess(sample, _CANDIDATES)


def is_legacy(name: bytes) -> bool:
    """Windows packs an archive's names in the encoding of its language, and does not say which."""
    return name.decode(errors="ignore").encode() != name


def decoded_name(name: bytes, sample: bytes) -> str:
    """`sample` holds the archive's legacy names, or the first NAME_SAMPLE_BYTES of them."""
    if not is_legacy(name):
        return name.decode()
    codec = _guess(sample[:NAME_SAMPLE_BYTES], (*_CANDIDATES, "cp437", "cp866"))
    return name.decode(codec, "replace")


@lru_cache(maxsize=4)  # each reading of a game asks, and each name of an archive
def _guess(sample: bytes, candidates: tuple[str, ...]) -> str:
    import chardet  # it takes 0.2 s, and most records never need it

    found = chardet.detect(sample, include_encodings=candidates, compat_names=False)
    name = found["encoding"] or "cp1252"
    return codec_named("big5" if name == "big5hkscs" else name) or "cp1252"


def _is_mostly_utf8(sample: bytes) -> bool:
    """Servers cut UTF-8 by the byte. In other encodings, few sequences are whole by chance."""
    text = sample.decode(errors="replace")
    broken = text.count("\ufffd") - sample.count(b"\xef\xbf\xbd")  # which is a real U+FFFD
    if not broken:
        return True
    continuation_bytes = len(text.encode()) - len(text) - 2 * broken
    return continuation_bytes >= broken * (1 if _FOX_CUT.search(sample) else 4)


def _fits(sample: bytes, codec: str) -> bool:
    """Servers cut a long name in the middle of a character, and so does the end of a sample."""
    text = sample.decode(codec, "replace")
    most_cuts = 0 if codec == "utf-8" else 1 + len(sample) // 100
    return text.count("\ufffd") <= most_cuts and not _GARBLED.search(text)
