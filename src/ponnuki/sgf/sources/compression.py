"""gzip, bzip2 and xz."""

from collections.abc import Iterator
from typing import Any

from ponnuki.sgf.sources.formats import compression_of
from ponnuki.sgf.sources.stream import CHUNK, Damage, Stream, chunks_of


def uncompressed(stream: Stream) -> Stream:
    """The stream itself, or its contents if it is a compressed file."""
    kind = compression_of(stream.peek(8))
    return Stream(_contents(stream, kind)) if kind else stream


def _contents(stream: Stream, kind: str) -> Iterator[bytes]:
    try:
        if kind == "gzip":
            import gzip

            with gzip.open(stream) as file:
                yield from chunks_of(file)  # type: ignore[arg-type]
        else:
            yield from _joined_streams(stream, kind)
    except (EOFError, MemoryError, ImportError):
        raise
    except Exception as error:  # each library has its own kind
        raise Damage(f"the {kind} data is corrupt ({error})") from None
    finally:
        if stream.failure:  # the cause of whatever the library then said
            raise stream.failure


def _joined_streams(stream: Stream, kind: str) -> Iterator[bytes]:
    """bz2.open and lzma.open drop a corrupt second stream in silence, and stop at xz's padding."""
    data = b""
    while data or (data := stream.read()):
        if data := data.lstrip(b"\0"):
            decompressor = _decompressor(kind)
            yield decompressor.decompress(data, CHUNK)
            while not decompressor.eof:
                data = stream.read() if decompressor.needs_input else b""
                if decompressor.needs_input and not data:
                    raise EOFError
                yield decompressor.decompress(data, CHUNK)
            data = decompressor.unused_data


def _decompressor(kind: str) -> Any:
    if kind == "bzip2":
        from bz2 import BZ2Decompressor

        return BZ2Decompressor()
    from lzma import FORMAT_XZ, LZMADecompressor

    return LZMADecompressor(FORMAT_XZ)
