"""Bytes that are read once, from front to back."""

import io
from collections.abc import Iterator
from typing import IO

CHUNK = 1 << 16
MOST_BYTES = 128 << 20  # of one record file
TOO_LARGE = f"the record is over the limit of {MOST_BYTES >> 20} MiB"
_LONGEST_READ = 1 << 19  # less than the pieces in which newer Pythons read a long header
_NO_READ1 = io.BufferedIOBase.read1  # which only raises


class Damage(Exception):
    """An archive cannot be read on from here. One that is only cut short raises EOFError."""


class Stream:
    """Chunks as a file for gzip and tarfile. An error ends it, and is kept in `failure`."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._buffer, self._used, self._position = chunks, b"", 0, 0
        self.failure: Exception | None = None
        self.last_read = b""

    def peek(self, size: int) -> bytes:
        """The next `size` bytes, or all that are left."""
        if len(self._buffer) - self._used < size:
            self._fill(size)
        return self._buffer[self._used : self._used + size]

    def read(self, size: int = CHUNK) -> bytes:
        if not 0 <= size <= _LONGEST_READ:  # tarfile asks for as much as a header claims
            raise Damage("a member's header is corrupt")
        self.last_read = self.peek(size)
        self._used += len(self.last_read)
        self._position += len(self.last_read)
        return self.last_read

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> None:
        """Only forwards."""
        while self._position != position and self.read(min(position - self._position, CHUNK)):
            pass

    def _fill(self, size: int) -> None:
        data = io.BytesIO()  # unlike a join, it needs no second copy at the end
        data.write(self._buffer[self._used :])
        try:
            while data.tell() < size:
                data.write(next(self._chunks))
        except StopIteration:
            pass
        except MemoryError:
            raise
        except Exception as failure:  # a user's file object may raise anything
            self.failure, self._chunks = failure, iter(())
        self._buffer, self._used = data.getvalue(), 0


def chunks_of(file: IO[bytes] | Stream) -> Iterator[bytes]:
    """With read1, a gzip file gives what it has unpacked before it raises an error."""
    has_read1 = getattr(type(file), "read1", _NO_READ1) is not _NO_READ1
    read = getattr(file, "read1" if has_read1 else "read")
    while chunk := read(CHUNK):
        yield chunk
