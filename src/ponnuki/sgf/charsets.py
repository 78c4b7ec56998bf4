"""Encodings: what the scanner must know of them, and the text of `Game.info`."""

import codecs
import re

from ponnuki.text import wide_encoding

_DECLARATION = re.compile(rb"CA\s*\[\s*([\w.: -]{1,40})\]")
_ISO_2022_SHIFT = re.compile(rb"\x1b\$[@B]")

# Writers that name a national standard nearly always use its Windows superset.
_SUPERSETS = {
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
}
_ALIASES = {"windows-31j": "cp932", "x-sjis": "cp932", "x-gbk": "gbk"}
_DOUBLE_BYTE = {"cp932", "gb18030", "cp950", "big5hkscs", "johab", "shift_jis_2004"}

_ESCAPE = re.compile(r"\\(?:\r\n|\n\r|[\r\n]|(.))", re.DOTALL)
_LINE_BREAK = re.compile(r"\r\n|\n\r|\r")
_KANA = re.compile("[\u3041-\u30ff]")
_MULTILINE = ("C", "GC")


def scannable(data: bytes | str) -> tuple[bytes, bool]:
    """Return bytes whose syntax is ASCII, and whether they are UTF-8 whatever CA says."""
    if isinstance(data, bytes):
        if wide := wide_encoding(data[:4]):
            data = data.decode(wide, "replace")
        elif b"\x1b" in data and _ISO_2022_SHIFT.search(data):
            data = _decoded(data, "iso2022_jp_ext") or data
    if isinstance(data, bytes):
        return data.removeprefix(codecs.BOM_UTF8), data.startswith(codecs.BOM_UTF8)
    return data.removeprefix("\ufeff").encode("utf-8", "replace"), True


def may_be_double_byte(data: bytes) -> bool:
    """Could the second byte of a character be '\\' or ']'?"""
    if data.isascii():
        return False
    declared = {_codec(name) for name in set(_DECLARATION.findall(data))}
    if declared & _DOUBLE_BYTE:
        return True
    if len(declared) > 1:  # each game of a collection may have its own
        declared = set()
    return all(_decoded(data, encoding or "utf-8") is None for encoding in {"utf-8", *declared})


def root_text(root: list[tuple[bytes, bytes]], is_utf8: bool) -> dict[str, str]:
    """Decode a root node. The values of one property are joined by commas."""
    named = [(_short_name(name), value) for name, value in root]
    declared = next((_codec(value) for name, value in named if name == "CA"), None)
    values = b"\n".join(value for _, value in named)
    encoding = "utf-8" if is_utf8 else _choose_encoding(values, declared)
    texts: dict[str, list[str]] = {}
    for name, value in named:
        texts.setdefault(name, []).append(_unescaped(value.decode(encoding, "replace"), name))
    return {name: ",".join(parts) for name, parts in texts.items()}


def _short_name(name: bytes) -> str:
    return "".join(filter(str.isupper, name.decode())) or name.decode().upper()


def _codec(label: bytes) -> str | None:
    """Python's name for a CA value, if it is a character set that keeps ASCII as it is."""
    syntax = b"(;CA[+\\u0041])"
    try:
        name = label.decode("ascii").strip().lower()
        name = codecs.lookup(_ALIASES.get(name, name)).name
        has_escapes = "escape" in name or "iso2022" in name
        keeps_ascii = not has_escapes and syntax.decode(name, "replace") == syntax.decode()
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(name, name) if keeps_ascii else None


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return None


def _choose_encoding(values: bytes, declared: str | None) -> str:
    # Files are often converted to UTF-8 with their CA left as it was.
    for encoding in (declared, "utf-8"):
        if encoding and _decoded(values, encoding) is not None:
            return encoding
    if declared and declared != "ascii":
        return declared
    # The Nihon Ki-in writes undeclared Shift-JIS, and Fox UTF-8 with some bytes lost.
    if _KANA.search(_decoded(values, "cp932") or ""):
        return "cp932"
    intact = len(values.decode("utf-8", "ignore").encode())
    high = sum(byte >= 0x80 for byte in values)
    return "utf-8" if 3 * (len(values) - intact) <= 2 * high else "latin-1"


def _unescaped(value: str, name: str) -> str:
    """Apply the specification's rules for Text and SimpleText."""
    value = _LINE_BREAK.sub("\n", _ESCAPE.sub(lambda match: match[1] or "", value))
    return re.sub(r"[\t\v\f]" if name in _MULTILINE else r"[\t\v\f\n]", " ", value)
