"""What kind of file this is, by its name and by its first bytes."""

import re
import tarfile
from codecs import BOM_UTF8

# Its mark, version, flags and method.
ZIP_MEMBER = re.compile(rb"PK\x03\x04[\0-\x3f][\0-\x13]..[\0-\x63]\0", re.DOTALL)
ZIP_END = b"PK\5\6"
COMPRESSED = re.compile(rb"(?P<gzip>\x1f\x8b\x08)|(?P<bzip2>BZh[1-9][1\x17])|(?P<xz>\xfd7zXZ\0)")

_RECORD_NAME = re.compile(r"\.sgfs?(\.(gz|bz2|xz|zst))?\Z", re.IGNORECASE)
# The kinds that cannot be opened are here too, so that they are reported.
_ARCHIVE_NAME = re.compile(r"\.(zip|tar(\.(gz|bz2|xz|zst))?|tgz|tbz2?|txz|7z|rar)\Z", re.IGNORECASE)
# macOS leaves "._name" files in archives and on foreign disks. Some zips have Windows separators.
_MACOS_COMPANION = re.compile(r"(\A|[/\\])\._[^/\\]*\Z")
_OTHER_FORMATS = {
    "a Tygem GIB record": re.compile(rb"^\\HS\s|^\\\[GAME[A-Z]+=", re.MULTILINE),
    "a WBaduk NGF record": re.compile(rb"^PM[A-Z]{2}[BW][A-Za-z]{4}\s*$", re.MULTILINE),
    "a PandaNet UGF record": re.compile(rb"^\[Header\]\s*$", re.MULTILINE | re.IGNORECASE),
    "a RAR archive": re.compile(rb"\ARar!\x1a\x07"),
    "a 7z archive": re.compile(rb"\A7z\xbc\xaf\x27\x1c"),
    "Zstandard data": re.compile(rb"\A\x28\xb5\x2f\xfd"),
}


def is_record_name(name: str) -> bool:
    return bool(_RECORD_NAME.search(name)) and not _MACOS_COMPANION.search(name)


def is_wanted(name: str) -> bool:
    """Is this a file of a folder or an archive that may hold games?"""
    is_known = _RECORD_NAME.search(name) or _ARCHIVE_NAME.search(name)
    return bool(is_known) and not _MACOS_COMPANION.search(name)


def compression_of(head: bytes) -> str | None:
    found = COMPRESSED.match(head)
    return found.lastgroup if found else None


def archive_kind(head: bytes) -> str | None:
    """Whether a file that starts so is a "tar" or a "zip". A program may stand before a zip."""
    if 0 not in head:
        return None
    try:
        tarfile.TarInfo.frombuf(head[: tarfile.BLOCKSIZE], "latin-1", "strict")
    except tarfile.HeaderError:
        if head[257:262] != b"ustar":
            return "zip" if head.startswith(ZIP_END) or ZIP_MEMBER.search(head) else None
    return "tar"


def wrong_format(data: bytes | str) -> str | None:
    """Why this is no SGF record, if it is of another known kind, which may well hold "(;"."""
    if isinstance(data, str):
        data = data[:4096].encode("utf-8", "replace")
    if data[:2] in (b"(;", b"(\n", b"(\r") and 0 not in data:
        return None
    if kind := compression_of(data) or archive_kind(data):
        return f"this is a {kind} archive, not SGF: load() opens one, unless it is compressed twice"
    head = data[:4096].removeprefix(BOM_UTF8).partition(b"(;")[0]
    if head.lstrip()[:1] in (b"", b"(", b";"):
        return None
    found = (name for name, pattern in _OTHER_FORMATS.items() if pattern.search(head))
    return next((f"this is {name}, not SGF" for name in found), None)


def has_joined_archive(data: bytes) -> bool:
    """Does compressed data follow a game? The parse would take it for text between games."""
    ends_in_a_game = data[-9:].rstrip().endswith(b")") and 0 not in data  # most files, quickly
    return not ends_in_a_game and bool(re.search(rb"\)\s{0,9}(?:%s)" % COMPRESSED.pattern, data))
