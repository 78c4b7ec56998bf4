"""Names the kinds of file that are mistaken for SGF."""

import re
from codecs import BOM_UTF8

from ponnuki.sgf.archives import archive_kind
from ponnuki.sgf.stream import compression_of

_OTHER_RECORDS = {
    "a Tygem GIB record": re.compile(rb"^\\HS\s|^\\\[GAME[A-Z]+=", re.MULTILINE),
    "a WBaduk NGF record": re.compile(rb"^PM[A-Z]{2}[BW][A-Za-z]{4}\s*$", re.MULTILINE),
    "a PandaNet UGF record": re.compile(rb"^\[Header\]\s*$", re.MULTILINE | re.IGNORECASE),
    "a RAR archive": re.compile(rb"\ARar!\x1a\x07"),
    "a 7z archive": re.compile(rb"\A7z\xbc\xaf\x27\x1c"),
    "Zstandard data": re.compile(rb"\A\x28\xb5\x2f\xfd"),
}
_HEAD_BYTES = 4096


def wrong_format(data: bytes | str) -> str | None:
    """Why this is no SGF record, if it is of another known kind, which may well hold "(;"."""
    if isinstance(data, str):
        data = data[:_HEAD_BYTES].encode("utf-8", "replace")
    if data[:2] in (b"(;", b"(\n", b"(\r"):
        return None
    if kind := compression_of(data) or archive_kind(data):
        return f"this is a {kind} archive, not SGF: load() opens one, but not one inside another"
    head = data[:_HEAD_BYTES].removeprefix(BOM_UTF8).partition(b"(;")[0]
    if head.lstrip()[:1] in (b"", b"(", b";"):
        return None
    for name, pattern in _OTHER_RECORDS.items():
        if pattern.search(head):
            return f"this is {name}, not SGF"
    return None
