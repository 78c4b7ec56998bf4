"""From bytes, files and archives to games."""

import io
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import BinaryIO

from ponnuki.errors import InputError, PonnukiError, locate
from ponnuki.sgf import charsets, sources
from ponnuki.sgf.formats import wrong_format
from ponnuki.sgf.game import Game, new_game
from ponnuki.sgf.scanner import Scanner
from ponnuki.wording import printable

Source = str | os.PathLike[str] | BinaryIO
Fault = PonnukiError | OSError
# A game or its fault, with its number in its file. The fault of a whole file has the number 0.
Numbered = tuple[int, Game | Fault]

_MOST_GAMES = 500_000


def iter_games(
    source: Source,
    *,
    encoding: str | None = None,
    on_error: Callable[[Fault], object] | None = None,
) -> Iterator[Game]:
    """Yield the games of a file, a folder, an archive or a binary file object, one at a time.

    `on_error(error)` is called for each bad game or file, and reading goes on. By default the
    error is raised. It names the file, the game, and the move or line.
    """
    if on_error is not None and not callable(on_error):
        raise TypeError(f"`on_error` is a function or None, not {type(on_error).__name__}")
    results = games_or_errors(_records(source), charsets.check_encoding(encoding))
    return _games(results, on_error)


def load(path: Source, *, encoding: str | None = None) -> list[Game]:
    """Read all the games that iter_games() yields."""
    return list(iter_games(path, encoding=encoding))


def loads(data: bytes | str, *, encoding: str | None = None) -> list[Game]:
    """Read the games of an SGF collection. Bytes are better: they may be in any encoding."""
    if isinstance(data, (bytearray, memoryview)):
        data = bytes(data)
    elif not isinstance(data, (bytes, str)):
        raise TypeError(f"an SGF record is bytes or str, not {type(data).__name__}")
    games = []
    for _, game in _scan(data, charsets.check_encoding(encoding), None):
        if not isinstance(game, Game):
            raise game
        games.append(game)
    return games


def games_or_errors(
    records: Iterator[sources.Record], codec: str | None
) -> Generator[Numbered, None, None]:
    """Yield each game, or why a game or a file cannot be read."""
    for name, data, error, _ in records:
        if data is not None:
            results = _scan(data, codec, name)
            try:
                yield from _without_last_error(results) if error else results
            except MemoryError as failure:
                error = sources.explained(failure)
        if isinstance(error, OSError):
            if error.strerror:  # or else a file name would hide the message
                error.filename = error.filename or name
            vars(error).update(game=None, partial=None)  # so that one handler serves all errors
            yield 0, error
        elif error:
            yield _placed(error, name, 0)


def _records(source: Source) -> Iterator[sources.Record]:
    if isinstance(source, (str, bytes, os.PathLike)):
        return sources.path_records(os.fsdecode(source))
    if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
        raise TypeError(f"a source is a path or a binary file, not {type(source).__name__}")
    name = getattr(source, "name", None)
    return sources.file_records(source, name if name and isinstance(name, str) else None)


def _games(
    results: Generator[Numbered, None, None], on_error: Callable[[Fault], object] | None
) -> Iterator[Game]:
    # An error's traceback holds this frame, which would hold the file open.
    with closing(results):
        for _, result in results:
            if isinstance(result, Game):
                yield result
            elif on_error is None:
                raise result
            else:
                on_error(result)


def _without_last_error(results: Iterator[Numbered]) -> Iterator[Numbered]:
    """Where an archive breaks off, its own error says why the last game is cut short."""
    held = None
    for result in results:
        if held:
            yield held
        held = None if isinstance(result[1], Game) else result
        if not held:
            yield result


def _scan(data: bytes | str, codec: str | None, name: str | None) -> Iterator[Numbered]:
    if refusal := sources.TOO_LARGE if len(data) > sources.MOST_BYTES else wrong_format(data):
        yield _placed(InputError(refusal), name, 0)
        return
    number = 0
    for number, (fields, error) in enumerate(Scanner(*charsets.scannable(data, codec)), 1):
        if number > _MOST_GAMES:
            yield _placed(InputError(f"the file has over {_MOST_GAMES:,} games"), name, 0)
            return
        game = fields and new_game(fields, name)
        if error:
            error.partial = game
            yield _placed(error, name, number)
        elif game:
            yield number, game
    if not number:
        yield _placed(InputError("no SGF game found: a record starts with '(;'"), name, 0)


def _placed(error: PonnukiError, name: str | None, number: int) -> Numbered:
    if number:
        error.game = number
        locate(error, f"game {number}")
    if name:
        locate(error, printable(name))
    return number, error
