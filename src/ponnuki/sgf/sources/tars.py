"""The members of a tar archive."""

import tarfile
from collections.abc import Iterator
from contextlib import suppress

from ponnuki.sgf.encoding.guess import NAME_SAMPLE_BYTES, decoded_name, is_legacy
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
        if not _is_padding(stream.tell() - start, stream.tell(), is_last=not block):
            yield Damage("it has blocks of zeros where members may be lost")
        if not block:
            return


def _is_padding(zeros: int, end: int, is_last: bool) -> bool:
    """Archives may be joined. Each has a second block of zeros, and more to fill its last record.

    A record is of 10,240 bytes, or for a tape of a power of two.
    """
    if zeros > tarfile.RECORDSIZE:
        return end % (1 << (zeros - len(_ZEROS)).bit_length()) == 0
    return is_last or (zeros > 0 and end % tarfile.RECORDSIZE == 0)


def _members_of_one(stream: Stream) -> Iterator[tuple[str, Iterator[bytes]]]:
    sample = b""
    with tarfile.TarFile(fileobj=stream, encoding="utf-8") as archive:  # type: ignore[arg-type]
        while header := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # or it keeps every header
            if header.isreg() and is_wanted(header.name):  # a link's contents stand elsewhere
                name = header.name.encode("utf-8", "surrogateescape")
                if is_legacy(name) and len(sample) < NAME_SAMPLE_BYTES:
                    sample += name + b" "
                yield decoded_name(name, sample), _chunks(archive, header)


def _chunks(archive: tarfile.TarFile, header: tarfile.TarInfo) -> Iterator[bytes]:
    try:
        yield from chunks_of(tarfile.ExFileObject(archive, header))
    except tarfile.ReadError:
        raise CutMember from None
