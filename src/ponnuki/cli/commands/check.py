"""Name, explain and draw the first wrong answer in a solution's output.

The exit status is 0 if the output is right and 1 if not. Any one file may be '-' for stdin."""

import argparse
from contextlib import closing

from ponnuki.cli.io import streams
from ponnuki.cli.options import add_problem
from ponnuki.contest.checker import Checker
from ponnuki.contest.registry import PROBLEMS
from ponnuki.errors import PonnukiError
from ponnuki.wording import counted

HELP = "find the first wrong answer in an output"
EXAMPLE = "  $ python solution.py < game.in | ponnuki check captures game.in -"


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("input", metavar="INPUT", help="the input")
    parser.add_argument("actual", metavar="ACTUAL", help="the solution's output")
    parser.add_argument(
        "expected", metavar="EXPECTED", nargs="?", help="the right output (default: ponnuki's)"
    )


def run(options: argparse.Namespace) -> int:
    if [options.input, options.actual, options.expected].count(streams.STDIN) > 1:
        raise PonnukiError("only one of the files can be stdin")
    with closing(Checker(PROBLEMS[options.problem])) as checker:
        with streams.errors_from(options.input):
            checker.judge(streams.read_chunks(options.input), streams.warner(options.input))
        if options.expected:  # oj passes an empty name for a case without an output file
            with streams.errors_from(options.expected):
                warning = checker.use_expected(streams.read_chunks(options.expected))
            if warning:
                streams.warner(options.expected)(warning)
        with streams.errors_from(options.actual):
            report = checker.report(streams.read_chunks(options.actual))
    streams.say(report or f"ok: {counted(checker.count, 'answer')}")
    return streams.REJECTED if report else streams.SUCCESS
