"""Show the captures, the position and the pass-alive stones of SGF game records.

Folders and archives are searched for *.sgf and *.sgfs. A bad game or file is reported and
skipped, and the exit status is 2."""

import argparse
import json
import os
import stat
from collections.abc import Iterator

from ponnuki._core.rules import RULES, usual_name
from ponnuki.cli.io import streams, wildcards
from ponnuki.cli.io.progress import Progress
from ponnuki.cli.io.svg_file import SvgFile
from ponnuki.cli.options import whole_number
from ponnuki.cli.reports.summary import Summary
from ponnuki.errors import InputError, PonnukiError, locate
from ponnuki.sgf import sources
from ponnuki.sgf.charsets import check_encoding
from ponnuki.sgf.game import Game
from ponnuki.sgf.reader import Fault, games_or_errors
from ponnuki.wording import quote

HELP = "captures, position and pass-alive stones of SGF records"
EXAMPLE = """\
  $ ponnuki replay game.sgf --move 120 --svg move120.svg
  $ ponnuki replay games.zip --json --rules chinese > games.jsonl"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="SGF", nargs="*", help="files, folders, archives (default, or '-': stdin)"
    )
    parser.add_argument("--move", metavar="N", type=whole_number, help="stop after N moves")
    parser.add_argument(
        "--rules",
        metavar="R",
        type=_rules,
        help=f"report the first move that these forbid: {', '.join(RULES)}",
    )
    parser.add_argument(
        "--encoding", metavar="NAME", type=_codec, help="of the records' text (default: a guess)"
    )
    parser.add_argument(
        "--partial", action="store_true", help="also report the readable start of a bad game"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each game")
    parser.add_argument("--svg", metavar="OUT", help="write the boards to an SVG file")


def run(options: argparse.Namespace) -> int:
    paths = wildcards.expand(options.paths) or [streams.STDIN]
    svg_file = None if options.svg is None else SvgFile(options.svg, paths)
    status, may_reach_terminal = streams.SUCCESS, not stat.S_ISREG(os.fstat(1).st_mode)
    with Progress("files") as progress:
        for result in _results(paths, options, progress):
            if may_reach_terminal or not isinstance(result, Summary):
                progress.clear()
            if not isinstance(result, Summary):
                streams.report(result)
                status = streams.FAILED
                continue
            try:
                streams.say(json.dumps(result.as_data()) if options.json else result.as_text())
            except MemoryError as failure:
                streams.report(_of_game(sources.explained(failure), result.number, result.game))
                status = streams.FAILED
            if svg_file:
                svg_file.add(result.diagram(for_svg=True))
    if svg_file:
        svg_file.write()
    return status


def _rules(text: str) -> str:
    if name := usual_name(text):
        return name
    raise argparse.ArgumentTypeError(f"unknown rules {quote(text)}: choose from {', '.join(RULES)}")


def _codec(text: str) -> str | None:
    try:
        return check_encoding(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _results(
    paths: list[str], options: argparse.Namespace, progress: Progress
) -> Iterator[Summary | Fault]:
    for number, result in games_or_errors(_records(paths, progress), options.encoding):
        if isinstance(result, Game):
            yield _summary(number, result, options, None)
            continue
        yield result
        if options.partial and isinstance(result, PonnukiError) and result.partial:
            yield _summary(number, result.partial, options, result)


def _records(paths: list[str], progress: Progress) -> Iterator[sources.Record]:
    for path in paths:
        for record in _stdin_records() if path == streams.STDIN else sources.path_records(path):
            if path != streams.STDIN:
                progress.advance(record.name or "")
            yield record


def _stdin_records() -> Iterator[sources.Record]:
    name = streams.display_name(streams.STDIN)
    try:
        with streams.open_input(streams.STDIN) as file:
            yield from sources.file_records(file, name, os.fstat(0).st_size)
    except OSError as error:
        yield sources.Record(name, None, error)


def _summary(
    number: int, game: Game, options: argparse.Namespace, error: PonnukiError | None
) -> Summary | Fault:
    try:
        return Summary(number, game, options.move, options.rules, error)
    except (PonnukiError, MemoryError) as failure:
        return _of_game(sources.explained(failure), number, game)


def _of_game(error: Fault, number: int, game: Game) -> Fault:
    if isinstance(error, PonnukiError):
        locate(error, f"{game.source}: game {number}")
    return error
