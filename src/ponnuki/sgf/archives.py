"""The members of zip and tar archives, read from front to back.

The standard library keeps a list of every member, needs the directory at the end of a zip, and
takes a damaged tar header for the end of the archive. Reading in order has none of these faults.
"""

import re
import struct
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ponnuki.sgf.guess import likeliest_codec
from ponnuki.sgf.stream import Damage, Stream, skip, unpack

HEAD_BYTES = _BLOCK = 512
_LONGEST_TAR_HEADER = 1 << 20
_PAX_FIELD = re.compile(rb"^\d+ (path|size)=(.*)$", re.MULTILINE)

_ZIP_MEMBER, _ZIP_TRAILER = b"PK\3\4", b"PK\7\x08"
_ZIP_DIRECTORY, _ZIP_END = b"PK\1\2", b"PK\5\6"
_ZIP_HEADER = struct.Struct("<6xHH4xIIIHH")
_ENCRYPTED, _HAS_TRAILER = 1, 8
_ZIP_METHODS = {8: "deflate", 12: "bzip2", 14: "lzma"}
_SEE_ZIP64 = 0xFFFFFFFF


class WrongChecksum(Damage):
    """Any of the member's bytes may be wrong."""


class Member(NamedTuple):
    """`chunks` need not be read, and can be only until the next member is asked for."""

    name: str
    size: int  # as the archive states it, or 0
    chunks: Iterator[bytes]


def archive_kind(head: bytes) -> str | None:
    """Whether a file that starts with these HEAD_BYTES is a "zip" or a "tar"."""
    if head.startswith((_ZIP_MEMBER, _ZIP_END)):
        return "zip"
    if head[99:100] == b"\0" or head[257:262] == b"ustar":  # a cheap test first
        with suppress(Damage):
            return "tar" if _tar_header(head[:_BLOCK]) else None
    return None


def _decoded(name: bytes) -> str:
    """Windows packs names in the encoding of its language, and does not say which."""
    try:
        return name.decode()
    except UnicodeError:
        return name.decode(likeliest_codec(name, None), "replace")


def tar_members(stream: Stream) -> Iterator[Member]:
    """The regular files. Links are passed over, since their contents stand elsewhere."""
    overrides: dict[bytes, bytes] = {}
    has_ended = False
    while stream.peek(1) or not has_ended:
        header = _tar_header(stream.take(_BLOCK))
        has_ended = header is None  # but another archive may follow
        if header is None:
            continue
        size = header.size
        if header.type in (tarfile.GNUTYPE_LONGNAME, tarfile.XHDTYPE):
            if size > _LONGEST_TAR_HEADER:
                raise Damage("a header is too long")
            data = stream.take(size)
            is_pax = header.type == tarfile.XHDTYPE
            overrides |= _PAX_FIELD.findall(data) if is_pax else {b"path": data.rstrip(b"\0")}
        elif header.type == tarfile.GNUTYPE_LONGLINK:
            skip(stream.chunks(size))
        else:
            if (stated := overrides.get(b"size", b"")[:20]).isdigit():
                size = int(stated)
            name = _decoded(overrides.get(b"path") or header.name.encode("latin-1"))
            chunks, overrides = stream.chunks(size), {}
            if header.isreg():
                yield Member(name, size, chunks)
            skip(chunks)
        stream.take(-size % _BLOCK)
    stream.read(1)  # which raises if the checksum of a compressed archive was wrong


def _tar_header(block: bytes) -> tarfile.TarInfo | None:
    """None for a block of zeros, which ends an archive."""
    if not block.strip(b"\0"):
        return None
    try:
        return tarfile.TarInfo.frombuf(block, "latin-1", "strict")  # which keeps the bytes
    except tarfile.HeaderError:
        raise Damage("a member's header is corrupt") from None


def zip_members(stream: Stream) -> Iterator[Member | Damage]:
    """Each member is packed by itself, so reading goes on after a damaged one."""
    is_in_step = True
    while (mark := stream.peek(4)) not in (_ZIP_DIRECTORY, _ZIP_END):
        if mark == _ZIP_MEMBER:
            entry = _ZipEntry(stream)
            yield Member(entry.name, entry.size, entry.chunks)
            is_in_step = entry.finish()
            continue
        if len(mark) < 4:
            raise EOFError
        if is_in_step:
            yield Damage("a member's header is corrupt")
        try:
            skip(stream.until(_ZIP_MEMBER))
        except EOFError:
            return
    skip(stream.until(_ZIP_END))


class _ZipEntry:
    def __init__(self, stream: Stream) -> None:
        fields = _ZIP_HEADER.unpack(stream.take(_ZIP_HEADER.size))
        self.flags, self.method, self.crc, packed_size, self.size, name_size, extra_size = fields
        name, extra = stream.take(name_size), stream.take(extra_size)
        self.name = _decoded(name)
        if _SEE_ZIP64 in (packed_size, self.size):
            self.size, packed_size = _zip64_sizes(extra)
        self.stream = stream
        # A writer that cannot seek puts the sizes after the data, whose end must then be found.
        self.packed = None if self.flags & _HAS_TRAILER else stream.chunks(packed_size)
        self.chunks = self._checked()
        self.is_whole = False

    def finish(self) -> bool:
        """Go to the end of the member. Return whether that was found."""
        if self.packed:
            skip(self.packed)
            return True
        with suppress(Damage):
            skip(self.chunks)
        return self.is_whole

    def _checked(self) -> Iterator[bytes]:
        crc = 0
        for chunk in self._contents():
            crc = zlib.crc32(chunk, crc)
            yield chunk
        if not self.packed:
            self._read_trailer()
        if crc != self.crc:
            raise WrongChecksum("the checksum is wrong")

    def _contents(self) -> Iterator[bytes]:
        if self.flags & _ENCRYPTED:
            raise Damage("the member is encrypted")
        if self.method == 0:
            return self.packed or self._stored_until_trailer()
        if self.method not in _ZIP_METHODS:
            raise Damage(f"compression method {self.method} is not supported")
        source = Stream(self.packed) if self.packed else self.stream
        return unpack(source, _ZIP_METHODS[self.method])

    def _stored_until_trailer(self) -> Iterator[bytes]:
        size = 0
        while True:
            for chunk in self.stream.until(_ZIP_TRAILER):
                size += len(chunk)
                yield chunk
            if int.from_bytes(self.stream.peek(12)[8:], "little") == size & 0xFFFFFFFF:
                return
            size += 1
            yield self.stream.take(1)

    def _read_trailer(self) -> None:
        """An optional mark, the checksum, and two sizes of four bytes or of eight."""
        if self.stream.peek(4) == _ZIP_TRAILER:
            self.stream.take(4)
        self.crc = int.from_bytes(self.stream.take(12)[:4], "little")
        if self.stream.peek(4) not in (_ZIP_MEMBER, _ZIP_DIRECTORY):
            self.stream.take(8)
        self.is_whole = True


def _zip64_sizes(extra: bytes) -> tuple[int, ...]:
    while len(extra) >= 20:
        kind, length, *sizes = struct.unpack_from("<HHQQ", extra)
        if kind == 1:
            return tuple(sizes)
        extra = extra[4 + length :]
    raise Damage("a member's header is corrupt")
