"""The members of a tar archive."""

import tarfile
from collections.abc import Iterator
from contextlib import suppress

from ponnuki.sgf.encoding.guess import decoded_names
from ponnuki.sgf.sources.formats import is_wanted
from ponnuki.sgf.sources.stream import Damage, Stream, chunks_of

_ZEROS = bytes(tarfile.BLOCKSIZE)


class CutMember(Exception):
    """The archive ends inside this member. It is the archive that reports that."""


def tar_members(stream: Stream) -> Iterator[tuple[str, Iterator[bytes]] | Damage]:
    """The name and the chunks of each wanted file. They can be read only until the next."""
    while True:
        with suppress(tarfile.ReadError):
            yield from _members_of_one(stream)
        # tarfile takes a cut and a corrupt header for the end, which is a block of zeros.
        if stream.last_read != _ZEROS:
            raise Damage("a member's header is corrupt") if stream.peek(1) else EOFError
        start = stream.tell()
        while (block := stream.peek(len(_ZEROS))) and _ZEROS.startswith(block):
            stream.read(len(block))
        if not block:
            return
        # Archives may be joined. Each ends in two blocks of zeros, and fills its last record.
        if stream.tell() == start or stream.tell() % tarfile.RECORDSIZE:
            yield Damage("it has a block of zeros in the middle, where members may be lost")


def _members_of_one(stream: Stream) -> Iterator[tuple[str, Iterator[bytes]]]:
    with tarfile.TarFile(fileobj=stream, encoding="utf-8") as archive:  # type: ignore[arg-type]
        while header := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # or it keeps every header
            if header.isreg() and is_wanted(header.name):  # a link's contents stand elsewhere
                (name,) = decoded_names([header.name.encode("utf-8", "surrogateescape")])
                yield name, _chunks(archive, header)


def _chunks(archive: tarfile.TarFile, header: tarfile.TarInfo) -> Iterator[bytes]:
    try:
        yield from chunks_of(tarfile.ExFileObject(archive, header))
    except tarfile.ReadError:
        raise CutMember from None
