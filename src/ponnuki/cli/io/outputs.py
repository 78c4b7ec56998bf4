"""The files that options such as --svg and --save write, with care for what is already there."""

import errno
import os
import stat
import weakref
from collections.abc import Iterable
from contextlib import suppress

from ponnuki.cli.io import streams
from ponnuki.errors import PonnukiError

_STDOUT = "-"


class Output:
    """A place to write, checked before the work starts. "-" is stdout.

    `sources` are the paths that the command reads or runs, with "-" for stdin.
    `is_stream` says that each save follows the last, as on a pipe, and does not replace it.
    """

    def __init__(self, path: str, sources: Iterable[str]) -> None:
        self.path = path
        self._name = "<stdout>" if path == _STDOUT else path
        found = _status(1 if path == _STDOUT else path)
        self._descriptor = 1 if path == _STDOUT else _inherited_descriptor(path, found)
        self.is_stream = self._descriptor is not None or _is_device_or_pipe(found)
        for source in sources:
            if _clashes(path, found, source):
                raise PonnukiError(
                    f"{self._name}: writing there would overwrite "
                    f"{streams.display_name(source)}, which this command reads or runs"
                )
        try:
            self._try_writing(found)
        except OSError as error:
            missing = isinstance(error, FileNotFoundError) and os.path.dirname(path)
            cause = "the folder does not exist" if missing else error.strerror
            raise PonnukiError(f"{self._name}: cannot be written: {cause}") from None

    def save(self, data: bytes) -> None:
        """Write all of `data`. If that fails, a file is left as it was."""
        with streams.errors_from(self._name):
            if self.is_stream:
                streams.write_all(self._open_stream(), data)
            else:
                _write_file(self.path, data)

    def _try_writing(self, found: os.stat_result | None) -> None:
        if self._descriptor is not None:
            os.write(self._descriptor, b"")
        elif found and stat.S_ISFIFO(found.st_mode):
            if not os.access(self.path, os.W_OK):  # to open it would wait for its reader
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        elif self.is_stream:
            self._open_stream()
        elif os.path.exists(self.path):
            open(self.path, "r+b").close()
        else:
            open(self.path, "ab").close()
            os.remove(os.path.realpath(self.path))

    def _open_stream(self) -> int:
        if self._descriptor is None:
            # It stays open, or a pipe's reader would leave after the first save.
            self._descriptor = os.open(self.path, os.O_WRONLY | getattr(os, "O_BINARY", 0))
            weakref.finalize(self, os.close, self._descriptor)
        return self._descriptor


def _status(file: str | int) -> os.stat_result | None:
    try:
        found = os.stat(file)
        # macOS gives /dev/stdout a device number of its own, not that of the file behind it.
        number = None if isinstance(file, int) else _descriptor_named(file)
        return found if number is None else os.stat(number)
    except (OSError, ValueError):
        return None


def _descriptor_named(path: str) -> int | None:
    """N, if an existing path is /dev/fd/N or a link to it, as /dev/stdout is."""
    folder, name = os.path.split(path)
    if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
        return int(name)
    is_link = os.path.islink(path)
    return _descriptor_named(os.path.join(folder, os.readlink(path))) if is_link else None


def _is_device_or_pipe(found: os.stat_result | None) -> bool:
    kinds = (stat.S_IFCHR, stat.S_IFBLK, stat.S_IFIFO)
    return found is not None and stat.S_IFMT(found.st_mode) in kinds


def _same_file(one: os.stat_result | None, other: os.stat_result | None) -> bool:
    # Windows gives every pipe and device the number 0.
    return bool(one and other and one.st_ino and os.path.samestat(one, other))


def _inherited_descriptor(path: str, found: os.stat_result | None) -> int | None:
    """The open descriptor that `path` stands for. Opening it anew would forget a shell's >>."""
    if found and (named := _descriptor_named(path)) is not None:
        return named
    return next((number for number in (1, 2) if _same_file(found, _status(number))), None)


def _clashes(path: str, found: os.stat_result | None, source: str) -> bool:
    if found and (stat.S_ISCHR(found.st_mode) or stat.S_ISSOCK(found.st_mode)):
        return False  # reading and writing the same terminal or socket loses nothing
    if found and found.st_ino:
        return _same_file(found, _status(0 if source == streams.STDIN else source))
    return path != _STDOUT and source != streams.STDIN and _full_name(path) == _full_name(source)


def _full_name(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))


def _write_file(path: str, data: bytes) -> None:
    """Write in place: renaming a draft over the file would lose its mode, owner and hard links."""
    is_new = not os.path.exists(path)
    with open(path, "w+b" if is_new else "r+b", buffering=0) as file:

        def put(offset: int, part: bytes) -> None:
            file.seek(offset)
            streams.write_all(file.fileno(), part)

        old = file.read(len(data))
        old_size = file.seek(0, os.SEEK_END)
        try:
            put(len(old), data[len(old) :])  # first, so that a full disk stops it harmlessly
            put(0, data[: len(old)])
            file.truncate(len(data))
        except BaseException:
            with suppress(OSError):
                file.truncate(old_size)
            with suppress(OSError):
                put(0, old)
            if is_new:
                file.close()
                os.remove(os.path.realpath(path))
            raise
