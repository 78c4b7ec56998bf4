"""Find an input that a solution gets wrong, shrink it and explain it.

The solution is a C++, Java or Python file (--source), or a command after '--', which runs
without a shell with one input on stdin. The exit status is 1 if it fails on any input."""

import argparse
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ponnuki.cli.io import streams, stress_files
from ponnuki.cli.io.progress import Progress
from ponnuki.cli.options import add_problem, add_seed, megabytes, seconds
from ponnuki.cli.reports import stress_report
from ponnuki.contest import languages
from ponnuki.contest.cases import Generator
from ponnuki.contest.dice import fresh_seed
from ponnuki.contest.languages.source import CompileError, Solution
from ponnuki.contest.problem import Problem
from ponnuki.contest.process import StartError
from ponnuki.contest.registry import PROBLEMS
from ponnuki.contest.shrink import shrink
from ponnuki.contest.stress import Stress
from ponnuki.errors import PonnukiError
from ponnuki.wording import printable

HELP = "find and shrink an input that a solution gets wrong"
EXAMPLE = """\
  $ ponnuki stress maxkill --source FoxAndGo2.cpp
  $ ponnuki stress captures --save failing.in -- python solution.py
  $ ponnuki stress captures --input failing.in --source solution.py"""

# With Ctrl-C, the signals that other programs send to end one.
_SIGNALS = "HUP TERM QUIT USR1 USR2 ALRM VTALRM PROF XCPU BREAK"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s PROBLEM [options] (--source FILE | -- CMD...)"
    add_problem(parser)
    add = parser.add_argument
    add("--source", metavar="FILE", help="build and test this program or TopCoder class")
    add(
        "--input",
        metavar="PATH",
        action="append",
        default=[],
        help="run this file, or this folder's *.in, and no generated inputs; may be repeated",
    )
    add("--kind", metavar="K", help="generate only this kind of input (see `ponnuki gen --help`)")
    add("--save", metavar="FILE", help="write the failing input here")
    add_seed(parser)
    add("--seconds", metavar="N", type=seconds, default=10.0, help="how long to look (default: 10)")
    add("--timeout", metavar="T", type=seconds, help="CPU seconds per run (default: the judge's)")
    add("--memory", metavar="MB", type=megabytes, help="memory per run (default: the judge's)")
    add("misplaced", nargs="*", help=argparse.SUPPRESS)
    parser.set_defaults(command=[])


def run(options: argparse.Namespace) -> int:
    _check_usage(options)
    problem = PROBLEMS[options.problem]
    seed = fresh_seed() if options.seed is None else options.seed
    generator = None if options.input else Generator(problem, options.kind, seed)
    paths = stress_files.inputs(options.input)
    output = stress_files.save_target(options.save, paths, options.source, options.command)
    cases = generator.search(options.seconds) if generator else stress_files.read(problem, paths)
    with _under_test(problem, options) as stress:
        found = stress.search(cases)
        if found and output and not output.is_stream:  # in case shrinking is interrupted
            with suppress(OSError):
                output.save(problem.write(found.case.items))
        failure = found and shrink(stress, found, generator)
    if failure is None:
        lines = stress_report.passed(stress)
    else:
        lines = stress_report.failed(stress, failure, options.command)
        if generator is None:
            lines.append(f"{'from' if failure is found else 'shrunk from'}: {failure.case.name}")
    try:
        streams.say("\n".join(map(printable, [*lines, f"seed: {seed}"] if generator else lines)))
    finally:
        if failure and output:
            output.save(problem.write(failure.case.items))
    return streams.REJECTED if failure else streams.SUCCESS


def _check_usage(options: argparse.Namespace) -> None:
    if options.misplaced or (options.source is None) == (not options.command):
        raise PonnukiError(
            "give either a file, as in `--source solution.cpp`, "
            "or a command after '--', as in `-- python solution.py`"
        )
    if options.input and options.kind is not None:
        raise PonnukiError("--input takes the place of generated inputs: leave out --kind")


@contextmanager
def _under_test(problem: Problem[Any], options: argparse.Namespace) -> Iterator[Stress[Any]]:
    """The solution, built if need be. Afterwards its processes and its folder are gone."""
    _exit_on_signals()
    limit, memory = options.timeout or problem.time_limit, options.memory or problem.memory_limit
    with ExitStack() as stack:
        progress = stack.enter_context(Progress("runs"))
        solution = Solution(options.command)
        if options.source is not None:
            folder = TemporaryDirectory(prefix="ponnuki-", ignore_cleanup_errors=True)
            progress.advance(f"building {options.source}", 0)
            try:
                with streams.errors_from(options.source):
                    place = Path(stack.enter_context(folder))
                    solution = languages.build(problem, options.source, place, memory)
            except CompileError as error:
                progress.clear()
                streams.note("\n".join(map(printable, stress_report.compiler_lines(error.log))))
                raise
        with closing(Stress(problem, solution, limit, memory, progress.advance)) as stress:
            try:
                yield stress
            except StartError as error:
                raise PonnukiError(
                    f"{error} ({stress_report.how_to_run(options.command)})"
                ) from None


def _exit_on_signals() -> None:
    """Exit through `finally` blocks. After other signals, the launcher ends the solution."""
    for name in _SIGNALS.split():
        number = getattr(signal, f"SIG{name}", None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, frame: sys.exit(128 + received))
