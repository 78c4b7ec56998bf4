"""From files and bytes to games."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import count
from typing import BinaryIO

from ponnuki.errors import InputError, PonnukiError, locate
from ponnuki.sgf import charsets
from ponnuki.sgf.game import Game
from ponnuki.sgf.scanner import Scanner
from ponnuki.text import read_up_to

MOST_BYTES = 128 << 20
_TOO_LARGE = f"the record is over the limit of {MOST_BYTES >> 20} MiB"


def load(path: str | os.PathLike[str]) -> list[Game]:
    """Read the games of an SGF file. An error names the file, the game, and the move or line."""
    name = os.fsdecode(path)
    try:
        with open(name, "rb") as file:
            return loads(read_limited(file))
    except PonnukiError as error:
        locate(error, name)
        raise


def loads(data: bytes | str) -> list[Game]:
    """Read the games of an SGF collection. Bytes are better: they may be in any encoding."""
    games = []
    for game in games_or_errors(data):
        if isinstance(game, PonnukiError):
            raise game
        games.append(game)
    return games


def read_limited(file: BinaryIO) -> bytes:
    """Read a whole file, unless it is too large."""
    if os.fstat(file.fileno()).st_size > MOST_BYTES:
        raise InputError(_TOO_LARGE)
    data = read_up_to(iter(lambda: file.read(1 << 16) or b"", b""), MOST_BYTES)
    if len(data) > MOST_BYTES:
        raise InputError(_TOO_LARGE)
    return data


def games_or_errors(data: bytes | str) -> Iterator[Game | PonnukiError]:
    """Yield each game, or why it cannot be replayed. A fault of syntax is the last item."""
    if not isinstance(data, (bytes, str, bytearray, memoryview)):
        raise TypeError(f"an SGF record is bytes or str, not {type(data).__name__}")
    if len(data) > MOST_BYTES:
        yield InputError(_TOO_LARGE)
        return
    text, is_utf8 = charsets.scannable(data if isinstance(data, str) else bytes(data))
    scanner = Scanner(text, not is_utf8 and charsets.may_be_double_byte(text))
    for number in count(1):
        scanned = False
        try:
            scanned = scanner.scan_game()
            if scanned:
                yield Game._from_scanner(scanner, is_utf8)
            elif number == 1:
                yield InputError("no SGF game found: a record starts with '(;'")
        except PonnukiError as error:
            locate(error, f"game {number}")
            yield error
        if not scanned:
            return
