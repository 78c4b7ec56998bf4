"""The members of a zip archive."""

import mmap
import re
import shutil
import struct
from collections.abc import Iterator
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from ponnuki.errors import InputError
from ponnuki.sgf.encoding.guess import decoded_name, is_legacy
from ponnuki.sgf.sources.formats import COMPRESSED, ZIP_END, ZIP_MEMBER, is_record_name, is_wanted
from ponnuki.sgf.sources.stream import MOST_BYTES, TOO_LARGE, Damage, chunks_of

_ENCRYPTED, _HAS_DESCRIPTOR, _UTF8_NAME = 1, 8, 0x800  # flags
_LOCAL_HEADER = struct.Struct("<6xHH4xII4xHH")
_END_RECORD = struct.Struct("<6xH8xH")  # after its mark
_DESCRIPTOR = re.compile(rb"PK\x07\x08(?=(.{8}))", re.DOTALL)
_MORE_GAMES = re.compile(ZIP_MEMBER.pattern + rb"|\(\s*;\s*[A-Z]{1,2}\[", re.DOTALL)
_LONGEST_END = 22 + (1 << 16)  # the end record and its comment


class CorruptMember(Damage):
    """Any of the member's bytes may be wrong."""


def zip_members(file: IO[bytes]) -> Iterator[tuple[str, Iterator[bytes]] | Damage]:
    """The name and the chunks of each wanted file. Each is packed by itself, so reading goes on
    after a damaged one."""
    try:
        archive = ZipFile(file)
        _check_directory(file, archive.infolist())
    except (BadZipFile, Damage, NotImplementedError, ValueError) as error:
        yield from _members_by_their_headers(file)
        cause = "it is cut short, or its directory is corrupt"
        raise error if isinstance(error, Damage) else Damage(cause) from None
    yield from _members(archive, sorted(archive.infolist(), key=lambda entry: entry.header_offset))


def _check_directory(file: IO[bytes], entries: list[ZipInfo]) -> None:
    """zipfile reads the last directory in a file, and passes over all that it does not list."""
    size = file.seek(0, 2)
    file.seek(max(size - _LONGEST_END, 0))
    end = file.read().rpartition(ZIP_END)[2].ljust(_END_RECORD.size)
    count, comment_size = _END_RECORD.unpack_from(end)
    after = end[_END_RECORD.size + comment_size :]
    if count not in (len(entries) & 0xFFFF, 0xFFFF):
        raise BadZipFile
    first = min((entry.header_offset for entry in entries), default=size)
    file.seek(0)
    before = file.read(min(first, 1 << 20))
    if _MORE_GAMES.search(before) or _MORE_GAMES.search(after) or COMPRESSED.search(after):
        raise Damage("its directory does not list all that it holds: were two files joined?")


def _members(
    archive: ZipFile, entries: list[ZipInfo]
) -> Iterator[tuple[str, Iterator[bytes]] | Damage]:
    stored = [
        e.orig_filename.encode("utf-8" if e.flag_bits & _UTF8_NAME else "cp437") for e in entries
    ]
    sample = b" ".join(name for name in stored if is_legacy(name))
    for stored_name, entry in zip(stored, entries, strict=True):
        name = decoded_name(stored_name, sample)
        if is_wanted(name):
            yield name, _chunks(archive, entry)
            continue
        try:  # opening compares its two names, of which the listed one may have lost its ".sgf"
            with suppress(RuntimeError):  # an encrypted member, or an unknown method
                archive.open(entry).close()
        except (BadZipFile, ValueError, OSError):
            yield Damage(f"the header of {name!r} is corrupt")


def _chunks(archive: ZipFile, entry: ZipInfo) -> Iterator[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise Damage("the member is encrypted")
    if entry.file_size > MOST_BYTES and is_record_name(entry.filename):
        raise InputError(TOO_LARGE)
    try:
        with archive.open(entry) as member:
            yield from chunks_of(member)
    except MemoryError:
        raise
    except Exception as error:  # zipfile and each decompressor have their own kinds
        raise CorruptMember(str(error) or "it is cut short") from None


def _members_by_their_headers(file: IO[bytes]) -> Iterator[tuple[str, Iterator[bytes]] | Damage]:
    """A cut-off zip has no directory, but each whole member has a header of its own."""
    with TemporaryFile() as copy:
        file.seek(0)
        shutil.copyfileobj(file, copy)
        copy.flush()
        with mmap.mmap(copy.fileno(), 0) as data:
            entries, offset = [], 0
            with suppress(struct.error, StopIteration):  # both mean the cut
                while header := ZIP_MEMBER.search(data, offset):
                    entry, offset = _read_header(data, header.start())
                    entries += [entry] * (offset <= len(data))
        with ZipFile(copy, "w") as archive:  # in this mode it asks for no directory
            yield from _members(archive, entries)


def _read_header(data: mmap.mmap, offset: int) -> tuple[ZipInfo, int]:
    """The entry that the directory would have, and where the member ends."""
    flags, method, crc, size, name_size, extra_size = _LOCAL_HEADER.unpack_from(data, offset)
    extra = offset + _LOCAL_HEADER.size + name_size
    start = extra + extra_size
    if flags & _HAS_DESCRIPTOR:  # a writer that cannot seek puts these two after the data
        found = (
            (*struct.unpack("<II", m[1]), m.start()) for m in _DESCRIPTOR.finditer(data, start)
        )
        crc, size = next((crc, size) for crc, size, end in found if start + size == end)
    elif size == 0xFFFFFFFF:  # it is in the Zip64 field
        (size,) = struct.unpack_from("<12xQ", data, data.find(b"\1\0\x10\0", extra, start))
    name = data[extra - name_size : extra].decode(
        "utf-8" if flags & _UTF8_NAME else "cp437", "replace"
    )
    entry = ZipInfo(name)
    entry.header_offset, entry.flag_bits, entry.compress_type = offset, flags, method
    entry.CRC, entry.compress_size, entry.file_size = crc, size, MOST_BYTES
    return entry, start + size
