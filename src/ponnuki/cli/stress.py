"""Find an input that CMD gets wrong, shrink it and draw it.

CMD runs without a shell, with one input on stdin. The exit status is 1 if it fails on any."""

import argparse
import signal
import sys
from pathlib import Path
from typing import Any

from ponnuki.cli import streams
from ponnuki.cli.options import add_problem, add_seed, seconds
from ponnuki.cli.progress import Progress
from ponnuki.contest.dice import fresh_seed
from ponnuki.contest.problem import Problem
from ponnuki.contest.registry import PROBLEMS
from ponnuki.contest.shrink import shrink
from ponnuki.contest.stress import Failure, Stress
from ponnuki.errors import PonnukiError
from ponnuki.wording import counted, printable

HELP = "find and shrink an input that a solution gets wrong"
EXAMPLE = "  $ ponnuki stress captures --save failing.in -- python solution.py"

_MOST_LINES_SHOWN = 60


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s PROBLEM [options] -- CMD..."
    add_problem(parser)
    parser.add_argument("--save", metavar="FILE", help="write the failing input here")
    add_seed(parser)
    parser.add_argument(
        "--seconds", metavar="N", type=seconds, default=10.0, help="how long to look (default: 10)"
    )
    parser.add_argument(
        "--timeout", metavar="T", type=seconds, help="seconds per run (default: the judge's limit)"
    )
    parser.add_argument("misplaced", nargs="*", help=argparse.SUPPRESS)
    parser.set_defaults(command=[])


def run(options: argparse.Namespace) -> int:
    if options.misplaced or not options.command:
        raise PonnukiError(f"put the command after '--', as in: {EXAMPLE.lstrip(' $')}")
    if options.save is not None and not Path(options.save).parent.is_dir():
        raise PonnukiError(f"{options.save}: the folder for --save does not exist")
    _exit_on_signals()
    problem = PROBLEMS[options.problem]
    seed = fresh_seed() if options.seed is None else options.seed
    timeout = options.timeout or problem.time_limit
    with Progress() as progress:
        stress = Stress(problem, options.command, seed, timeout, progress.show)
        found = stress.search(options.seconds)
        if found and options.save not in (None, "-"):  # in case shrinking is interrupted
            streams.save(options.save, problem.write(found.items))
        failure = found and shrink(stress, found)
    if failure is None:
        runs = counted(stress.runs, "input")
        streams.say(f"ok: {runs} passed, up to size {stress.largest:,}")
        streams.say(f"slowest run: {stress.slowest_pass:.2f} s of {timeout:g} s\nseed: {seed}")
        return streams.SUCCESS
    streams.say(f"{_report(problem, failure)}\nseed: {seed}")
    if options.save is not None:
        streams.save(options.save, problem.write(failure.items))
    return streams.REJECTED


def _exit_on_signals() -> None:
    """The command has a process group of its own, so only our clean-up can end it."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, frame: sys.exit(128 + received))


def _report(problem: Problem[Any], failure: Failure[Any]) -> str:
    fault, items = failure.fault, failure.items
    lines = [
        fault.message,
        problem.draw(items, len(items) - 1 if fault.index is None else fault.index),
    ]
    if fault.stderr:
        lines.append("its stderr ends:")
        lines += [f"  {printable(line)}" for line in fault.stderr.splitlines()]
    lines.append("input:")
    text = problem.write(items).decode().splitlines()
    if len(text) > _MOST_LINES_SHOWN:
        text[5:] = [f"... {len(text) - 5:,} more lines; --save writes them all"]
    return "\n".join(lines + text)
