"""Show the captures, the position and the pass-alive stones of SGF game records.

Folders are searched for *.sgf. A bad file is reported and skipped, and the exit status is 2."""

import argparse
import json
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from ponnuki._core.board import RULES
from ponnuki.cli import streams
from ponnuki.cli.options import whole_number
from ponnuki.cli.progress import Progress
from ponnuki.cli.sheet import Sheet
from ponnuki.cli.summary import Summary
from ponnuki.errors import InputError, PonnukiError, locate
from ponnuki.sgf.reader import games_or_errors, read_limited

HELP = "captures, position and pass-alive stones of SGF records"
EXAMPLE = """\
  $ ponnuki replay game.sgf --move 120 --svg move120.svg
  $ ponnuki replay games/ --json --rules chinese > games.jsonl"""

Fault = PonnukiError | OSError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="SGF", nargs="*", help="files and folders (default, or '-': stdin)"
    )
    parser.add_argument("--move", metavar="N", type=whole_number, help="stop after N moves")
    parser.add_argument("--rules", choices=RULES, help="report the first move that these forbid")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each game")
    parser.add_argument("--svg", metavar="OUT", help="write the boards to an SVG file")


def run(options: argparse.Namespace) -> int:
    paths = options.paths or [streams.STDIN]
    sheet = None if options.svg is None else Sheet(options.svg, paths)
    status, may_reach_terminal = streams.SUCCESS, not stat.S_ISREG(os.fstat(1).st_mode)
    with Progress() as progress:
        for result in _results(paths, options, progress):
            if may_reach_terminal or not isinstance(result, Summary):
                progress.clear()
            if not isinstance(result, Summary):
                streams.report(result)
                status = streams.FAILED
                continue
            if options.json:
                streams.say(json.dumps(result.as_data()))
            else:
                streams.say(result.as_text() + "\n")
            if sheet:
                sheet.add(result.diagram(for_svg=True))
    if sheet:
        sheet.write()
    return status


def _results(
    paths: list[str], options: argparse.Namespace, progress: Progress
) -> Iterator[Summary | Fault]:
    files = (file for path in paths for file in _files(path))
    for number, file in enumerate(files, 1):
        if not isinstance(file, str):
            yield file
            continue
        if file != streams.STDIN:
            progress.show(f"file {number:,}: {file}")
        try:
            with streams.errors_from(file), streams.open_input(file) as source:
                data = read_limited(source)
        except (PonnukiError, OSError) as error:
            yield error
        else:
            yield from _summaries(streams.display_name(file), data, options)


def _summaries(name: str, data: bytes, options: argparse.Namespace) -> Iterator[Summary | Fault]:
    for number, game in enumerate(games_or_errors(data), 1):
        if isinstance(game, PonnukiError):
            locate(game, name)
            yield game
            continue
        try:
            yield Summary(name, number, game, options.move, options.rules)
        except PonnukiError as error:
            locate(error, f"{name}: game {number}")
            yield error


def _files(path: str) -> Iterator[str | Fault]:
    """The path itself, or the SGF files below it in order of name."""
    if path == streams.STDIN or not os.path.isdir(path):
        yield path
        return
    faults: list[Fault] = []
    found = False
    for folder, subfolders, names in os.walk(path, onerror=faults.append):
        subfolders.sort()
        for name in sorted(names):
            # macOS leaves "._name" files, which hold no record, on foreign disks.
            if name.lower().endswith(".sgf") and not name.startswith("._"):
                found = True
                yield str(Path(folder, name))
    yield from faults
    if not found and not faults:
        yield InputError(f"{path}: the folder has no .sgf files")
