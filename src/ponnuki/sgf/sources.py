"""From paths, folders and archives to the bytes of one record at a time."""

import io
import os
import stat
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from ponnuki.errors import InputError, PonnukiError
from ponnuki.sgf import archives
from ponnuki.sgf.stream import CHUNK, Damage, Stream, uncompressed

MOST_BYTES = 128 << 20
TOO_LARGE = f"the record is over the limit of {MOST_BYTES >> 20} MiB"
_SUFFIXES = (".sgf", ".sgfs", ".sgf.gz", ".sgfs.gz")
_FAILURES = (PonnukiError, OSError, MemoryError, Damage, EOFError)


class Record(NamedTuple):
    """A file or member: its bytes, or why they cannot be read. Damage may leave both."""

    name: str | None
    data: bytes | None
    error: PonnukiError | OSError | None = None
    is_damaged: bool = False


def path_records(path: str) -> Iterator[Record]:
    """The records of a file, an archive or a folder."""
    return _folder_records(path) if os.path.isdir(path) else _named_file_records(path)


def file_records(file: BinaryIO, name: str | None, size: int = 0) -> Iterator[Record]:
    """The records of an open file, of `size` bytes if that is known."""
    try:
        raw = Stream(iter(lambda: file.read(CHUNK) or b"", b""))
        stream = uncompressed(raw)
        if kind := archives.archive_kind(stream.peek(archives.HEAD_BYTES)):
            yield from _archive_records(stream, kind, name)
        else:
            yield _record(name, size if stream is raw else 0, stream.rest())
    except _FAILURES as failure:
        yield Record(name, None, explained(failure))


def explained(failure: BaseException) -> PonnukiError | OSError:
    """The error to report for a failure to read."""
    if isinstance(failure, (PonnukiError, OSError)):
        return failure
    if isinstance(failure, MemoryError):
        return PonnukiError("out of memory")
    if isinstance(failure, EOFError):
        return InputError("the archive is damaged: it is cut short")
    return InputError(f"the archive is damaged or cannot be read: {failure}")


def _named_file_records(path: str) -> Iterator[Record]:
    try:
        with open(path, "rb", buffering=0) as file:
            yield from file_records(file, path, os.fstat(file.fileno()).st_size)
    except OSError as error:
        yield Record(path, None, error)


def _folder_records(top: str) -> Iterator[Record]:
    """In order of name, and a folder's files before its folders."""
    faults: list[OSError] = []
    visited, found = set(), False
    for folder, subfolders, names in os.walk(top, onerror=faults.append, followlinks=True):
        if (real := os.path.realpath(folder)) in visited:
            subfolders.clear()
            continue
        visited.add(real)
        subfolders.sort()
        for name in sorted(filter(_is_record_name, names)):
            if not _is_special(path := os.path.join(folder, name)):
                found = True
                yield from _named_file_records(path)
    yield from (Record(fault.filename, None, fault) for fault in faults)
    if not found and not faults:
        yield Record(top, None, InputError("the folder has no .sgf files"))


def _is_special(path: str) -> bool:
    """A pipe or a device, on which reading might wait for ever."""
    try:
        return not stat.S_ISREG(os.stat(path).st_mode)
    except OSError:
        return False  # opening it reports why


def _is_record_name(name: str) -> bool:
    # macOS leaves "._name" files, which hold no record, in archives and on foreign disks.
    base = name.replace("\\", "/").rpartition("/")[2]  # some zips have Windows separators
    return base.lower().endswith(_SUFFIXES) and not base.startswith("._")


def _archive_records(stream: Stream, kind: str, archive: str | None) -> Iterator[Record]:
    found = False
    for member in archives.zip_members(stream) if kind == "zip" else archives.tar_members(stream):
        if isinstance(member, Damage):
            found = True
            yield Record(archive, None, explained(member))
        elif _is_record_name(member.name):
            found = True
            name = member.name if archive is None else f"{archive}:{member.name}"
            yield (record := _record(name, member.size, _member_contents(member)))
            if record.is_damaged and not stream.peek(1):
                return  # the archive ends inside this member, which has said so
    if not found:
        raise InputError("the archive has no .sgf files")


def _member_contents(member: archives.Member) -> Iterator[bytes]:
    yield from uncompressed(Stream(member.chunks)).rest()


def _record(name: str | None, size: int, chunks: Iterator[bytes]) -> Record:
    data = io.BytesIO()
    try:
        while max(size, data.tell()) <= MOST_BYTES:
            if not (chunk := next(chunks, b"")):
                return Record(name, data.getvalue())
            data.write(chunk)
    except (EOFError, Damage) as failure:
        readable = None if isinstance(failure, archives.WrongChecksum) else data.getvalue()
        return Record(name, readable, explained(failure), is_damaged=True)
    except _FAILURES as failure:
        return Record(name, None, explained(failure))
    return Record(name, None, InputError(TOO_LARGE))
