"""Step 1 of reading: from paths, folders and archives to the bytes of one file at a time."""

import os
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from ponnuki.errors import InputError, PonnukiError, locate
from ponnuki.folders import folder_files
from ponnuki.sgf.sources.compression import uncompressed
from ponnuki.sgf.sources.formats import archive_kind, is_record_name, is_wanted
from ponnuki.sgf.sources.stream import MOST_BYTES, TOO_LARGE, Damage, Stream, chunks_of
from ponnuki.sgf.sources.tars import CutMember, tar_members
from ponnuki.sgf.sources.zips import CorruptMember, zip_members
from ponnuki.wording import printable

DEEPEST = 4  # archives, one inside another

ReadError = PonnukiError | OSError
Shard = tuple[int, int]  # (index, count)


class File(NamedTuple):
    """A file or an archive's member, unpacked. If it `is_cut`, another error says why."""

    name: str | None
    data: bytes
    is_cut: bool = False


Found = Iterator[File | ReadError]


def files_at(path: str, shard: Shard = (0, 1)) -> Found:
    """The files of a folder or an archive, or the one at `path`; and why any cannot be read."""
    search = _Search(shard)
    if os.path.isdir(path):
        return search.or_error(search.folder(path), path, "folder")
    return search.or_error(search.path(path), path, "archive")


def files_in(file: IO[bytes], name: str | None, shard: Shard = (0, 1)) -> Found:
    """The same for an open file."""
    search = _Search(shard)
    return search.or_error(search.contents(chunks_of(file), name, 0, file), name, "archive")


def explained(failure: Exception, name: str | None) -> ReadError:
    """The error to report for a failure to read that file."""
    if isinstance(failure, OSError):
        if failure.strerror:  # or else a file name would hide the message
            failure.filename = failure.filename or name
        vars(failure).update(game=None, partial=None)  # so that one handler serves all errors
        return failure
    if isinstance(failure, PonnukiError):
        error = failure
    elif isinstance(failure, MemoryError):
        error = PonnukiError("out of memory")
    elif isinstance(failure, EOFError):
        error = InputError("the archive is damaged: it is cut short")
    else:
        error = InputError(f"the archive is damaged or cannot be read: {printable(str(failure))}")
    if name:
        locate(error, printable(name))
    return error


class _Search:
    """Every shard goes through the same folders and archives, and counts the same files.

    It reads only its own files. The errors of folders and archives are the first shard's.
    """

    def __init__(self, shard: Shard) -> None:
        self.index, self.count = shard
        self.files, self.has_failed = 0, False

    def owns_next_file(self) -> bool:
        self.files += 1
        return (self.files - 1) % self.count == self.index

    def report(self, failure: Exception, name: str | None) -> Found:
        self.has_failed = True
        if self.index == 0:
            yield explained(failure, name)

    def or_error(self, found: Found, name: str | None, kind: str) -> Found:
        yield from found
        if not self.files and not self.has_failed:
            yield from self.report(InputError(f"the {kind} has no .sgf files"), name)

    def folder(self, top: str) -> Found:
        for path in folder_files(top, is_wanted):
            if isinstance(path, OSError):
                yield from self.report(path, None)
            elif not is_record_name(path):
                yield from self.path(path)
            elif self.owns_next_file():
                yield from _Search((0, 1)).path(path)

    def path(self, path: str) -> Found:
        try:
            with open(path, "rb") as file:
                yield from self.contents(chunks_of(file), path, 0, file)
        except OSError as error:
            yield from self.report(error, path)

    def contents(
        self, chunks: Iterator[bytes], name: str | None, depth: int, file: IO[bytes] | None = None
    ) -> Found:
        """A file of any kind, inside `depth` archives. `file` is where its chunks come from."""
        packed = Stream(chunks)
        try:
            if not (file and hasattr(file, "seekable") and file.seekable() and file.tell() == 0):
                file = None
            stream = uncompressed(packed)
            kind = archive_kind(stream.peek(512)) or archive_kind(stream.peek(MOST_BYTES + 1))
            if not kind:
                yield from _whole_file(stream, name) if self.owns_next_file() else ()
            elif depth == DEEPEST:
                raise InputError(f"archives are nested more than {DEEPEST} deep")
            else:
                members = _archive_members(stream, kind, file if stream is packed else None)
                yield from self.members(members, name, depth + 1)
        except CutMember:
            return
        except Exception as failure:  # a library may raise anything for damaged data
            yield from self.report(failure, name)

    def members(
        self,
        members: Iterable[tuple[str, Iterator[bytes]] | Damage],
        archive: str | None,
        depth: int,
    ) -> Found:
        for member in members:
            if isinstance(member, Damage):
                yield from self.report(member, archive)
                continue
            name, chunks = member
            full_name = name if archive is None else f"{archive}:{name}"
            if not is_record_name(name):
                yield from self.contents(chunks, full_name, depth)
            elif self.owns_next_file():
                yield from _Search((0, 1)).contents(chunks, full_name, depth)


def _archive_members(
    stream: Stream, kind: str, file: IO[bytes] | None
) -> Iterator[tuple[str, Iterator[bytes]] | Damage]:
    try:
        if kind == "tar":
            yield from tar_members(stream)
        elif file:
            yield from zip_members(file)
        else:
            with TemporaryFile() as copy:  # a zip's directory is at its end
                copy.writelines(chunks_of(stream))
                yield from zip_members(copy)
    except (Damage, EOFError):
        if not stream.failure:  # which would be the cause
            raise
    if stream.failure:
        raise stream.failure


def _whole_file(stream: Stream, name: str | None) -> Found:
    data = stream.peek(MOST_BYTES + 1)
    failure = InputError(TOO_LARGE) if len(data) > MOST_BYTES else stream.failure
    if not isinstance(failure, (PonnukiError, OSError, CorruptMember)):
        yield File(name, data, is_cut=failure is not None)
    if failure and not isinstance(failure, CutMember):
        yield explained(failure, name)
