"""The game records that a command reads."""

import argparse
from collections.abc import Iterable, Iterator

from ponnuki.cli.io import streams
from ponnuki.errors import InputError
from ponnuki.sgf import Game, sources
from ponnuki.sgf.encoding.names import check_encoding
from ponnuki.sgf.reader import games_of


def add_sources(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="SGF", nargs="*", help="files, folders, archives (default, or '-': stdin)"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", type=_codec, help="of the records' text (default: a guess)"
    )


def read_files(paths: Iterable[str]) -> Iterator[sources.File | sources.ReadError]:
    for path in paths:
        if path != streams.STDIN:
            yield from sources.files_at(path)
            continue
        try:
            with streams.errors_from(path), streams.open_input(path) as file:
                yield from sources.files_in(file, streams.display_name(path))
        except OSError as error:
            yield error


def read_games(paths: Iterable[str], codec: str | None) -> Iterator[Game | sources.ReadError]:
    return games_of(read_files(paths), codec)


def _codec(text: str) -> str | None:
    try:
        return check_encoding(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
