"""Files and the standard streams, as bytes, so that output is the same on every platform.

Judge mode imports this module, so it uses only what the interpreter has already loaded.
"""

import _io  # from Python 3.14, `io` is not loaded at start-up
import os
import sys

from ponnuki._judge import judge
from ponnuki.errors import PonnukiError, locate
from ponnuki.text import plain_text
from ponnuki.wording import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import BinaryIO, TextIO

    from _typeshed import WriteableBuffer

SUCCESS, REJECTED, FAILED = 0, 1, 2
STDIN = "-"
_CHUNK = 1 << 16


def display_name(path: str) -> str:
    """The name of an input in messages."""
    return "<stdin>" if path == STDIN else path


class errors_from:
    """A context that puts a file's name on the errors raised inside it."""

    def __init__(self, path: str) -> None:
        self.name = display_name(path)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, PonnukiError):
            locate(error, self.name)
        elif isinstance(error, OSError) and error.filename in (None, 0):
            error.filename = self.name
        elif isinstance(error, MemoryError):
            raise PonnukiError(f"{self.name}: out of memory") from None


class _WaitingFile(_io.FileIO):
    """A file whose reads wait for data, even if whoever opened it made it non-blocking."""

    # Unlike FileIO's own, these call readinto.
    read, readall = _io._RawIOBase.read, _io._RawIOBase.readall  # type: ignore[assignment]

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        while (count := super().readinto(buffer)) is None:
            from ponnuki.cli.io.pipes import wait

            wait(self.fileno(), to_write=False)
        return count


def _may_be_windows_console(descriptor: int) -> bool:
    """If so, `open` gives a file that converts between UTF-8 and the console's UTF-16."""
    return sys.platform == "win32" and os.isatty(descriptor)


def open_input(path: str) -> "BinaryIO":
    """Open a file or stdin, unbuffered: a read gives what has arrived, and b"" only at the end."""
    if path != STDIN:
        return _WaitingFile(path)
    if _may_be_windows_console(0):
        return open(0, "rb", buffering=0, closefd=False)
    return _WaitingFile(0, closefd=False)


def read_chunks(path: str) -> "Iterator[bytes]":
    """Yield the bytes of a file or of stdin as soon as they arrive."""
    with open_input(path) as file:
        while chunk := file.read(_CHUNK):
            yield chunk


def answer(problem: str, path: str) -> int:
    """Judge mode: stream the answers for the input at `path` to stdout."""
    with errors_from(path):
        judge(problem, plain_text(read_chunks(path)), write, warner(path))
    return SUCCESS


def write(data: bytes) -> None:
    """Write to stdout now. Nothing stays buffered, so no failure is left for exit to lose."""
    with errors_from("<stdout>"):
        write_all(1, data)


def write_all(descriptor: int, data: bytes) -> None:
    """Write every byte to an open file."""
    rest = memoryview(data)
    while rest:
        try:
            rest = rest[_write_some(descriptor, rest) :]
        except OSError as error:
            from ponnuki.cli.io.pipes import recover

            recover(descriptor, error)


def _write_some(descriptor: int, data: memoryview) -> int:
    if _may_be_windows_console(descriptor):
        with open(descriptor, "wb", buffering=0, closefd=False) as console:
            return console.write(data)
    return os.write(descriptor, data)


def say(text: str) -> None:
    """Write lines of text to stdout."""
    write(_encode(f"{text}\n", sys.__stdout__))


def note(text: str) -> None:
    """Write to stderr, if that can be done: there is nowhere to report that it cannot."""
    try:
        write_all(2, _encode(f"{text}\n", sys.__stderr__))
    except OSError:
        return


def warner(path: str) -> "Callable[[str], None]":
    """A function that writes a warning about the input at `path`."""
    return lambda message: note(printable(f"ponnuki: warning: {display_name(path)}: {message}"))


def _encode(text: str, stream: "TextIO | None") -> bytes:
    """A terminal gets what `print` would give it, and anything else gets UTF-8."""
    encoding = stream.encoding if stream and stream.isatty() else "utf-8"
    return text.encode(encoding, "backslashreplace")


def report(error: BaseException) -> None:
    """Write an error as one line."""
    if isinstance(error, OSError) and error.strerror:
        place = "" if error.filename is None else f"{error.filename}: "
        message = place + error.strerror
    else:
        message = "out of memory" if isinstance(error, MemoryError) else str(error)
    note(f"ponnuki: {printable(message)}")
