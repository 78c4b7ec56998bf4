"""Bytes that are read once, from front to back, and unpacked a chunk at a time."""

import zlib
from collections.abc import Iterator
from typing import Any

CHUNK = 1 << 16
# A decompressor that fails loses the output of that call, so it is fed little at a time.
_PACKED_CHUNK = 512
_MARKS = {b"\x1f\x8b\x08": "gzip", b"BZh": "bzip2", b"\xfd7zXZ\0": "xz"}


class Damage(Exception):
    """An archive cannot be read on from here. One that is only cut short raises EOFError."""


class Stream:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._buffer, self._offset = chunks, b"", 0
        self._failure: Exception | None = None

    def peek(self, size: int) -> bytes:
        """The next `size` bytes, or all that are left."""
        while len(self._buffer) - self._offset < size:
            try:
                chunk = next(self._chunks)
            except StopIteration:
                break
            except (Damage, EOFError) as failure:
                self._failure = failure  # for read() to raise, after the bytes before it
                break
            self._buffer, self._offset = self._buffer[self._offset :] + chunk, 0
        return self._buffer[self._offset : self._offset + size]

    def read(self, most: int) -> bytes:
        """At least one byte, unless none is left."""
        if not self.peek(1) and self._failure:
            raise self._failure
        data = self._buffer[self._offset : self._offset + most]
        self._offset += len(data)
        return data

    def unread(self, data: bytes) -> None:
        self._buffer, self._offset = data + self._buffer[self._offset :], 0

    def take(self, size: int) -> bytes:
        return b"".join(self.chunks(size))

    def chunks(self, size: int) -> Iterator[bytes]:
        """Exactly `size` bytes."""
        while size > 0:
            if not (data := self.read(size)):
                raise EOFError
            size -= len(data)
            yield data

    def rest(self) -> Iterator[bytes]:
        return iter(lambda: self.read(CHUNK), b"")

    def until(self, mark: bytes) -> Iterator[bytes]:
        """The bytes before the next `mark`."""
        while (found := (window := self.peek(4096)).find(mark)) < 0:
            if len(window) <= len(mark):
                yield from self.rest()
                raise EOFError
            yield self.take(len(window) - len(mark))
        yield self.take(found)


def skip(chunks: Iterator[bytes]) -> None:
    for _ in chunks:
        pass


def compression_of(head: bytes) -> str | None:
    """The name of the compression of a file that starts so."""
    return next((name for mark, name in _MARKS.items() if head.startswith(mark)), None)


def uncompressed(stream: Stream) -> Stream:
    """The stream itself, or its contents if it is a compressed file."""
    kind = compression_of(stream.peek(8))
    return Stream(_joined_parts(stream, kind)) if kind else stream


def _joined_parts(stream: Stream, kind: str) -> Iterator[bytes]:
    while compression_of(stream.peek(8)) == kind:
        yield from unpack(stream, kind)
    if any(chunk.strip(b"\0") for chunk in stream.rest()):
        raise Damage(f"other bytes follow the {kind} data")


def unpack(stream: Stream, kind: str) -> Iterator[bytes]:
    """Yield the contents of one run of compressed data, and leave the stream after it."""
    try:
        unpacker, failure = _unpacker(stream, kind)
    except ImportError:
        raise Damage(f"this Python cannot unpack {kind}") from None
    pending = b""
    while not unpacker.eof:
        if not pending and getattr(unpacker, "needs_input", True):
            pending = stream.read(_PACKED_CHUNK)
        try:
            data = unpacker.decompress(pending, CHUNK)
        except failure:
            raise Damage(f"the {kind} data is corrupt") from None
        if not (data or pending or unpacker.eof):
            pending = stream.take(1)  # which raises at the end
            continue
        pending = getattr(unpacker, "unconsumed_tail", b"")
        yield data
    if unpacker.unused_data:
        stream.unread(unpacker.unused_data)


def _unpacker(stream: Stream, kind: str) -> tuple[Any, type[Exception]]:
    """A decompressor, and what it raises. Python can be built without bz2 and lzma."""
    if kind in ("gzip", "deflate"):
        return zlib.decompressobj(31 if kind == "gzip" else -15), zlib.error
    if kind == "bzip2":
        import bz2

        return bz2.BZ2Decompressor(), OSError
    import lzma

    if kind == "xz":
        return lzma.LZMADecompressor(), lzma.LZMAError
    # Zip's LZMA header is a version and a length, then the five bytes that start an .lzma file.
    stream.unread(stream.take(9)[4:] + b"\xff" * 8)
    return lzma.LZMADecompressor(lzma.FORMAT_ALONE), lzma.LZMAError
