"""Check that an input has exactly the statement's format and limits.

A valid input prints nothing. The exit status is 0 if it is valid and 1 if not."""

import argparse

from ponnuki.cli import streams
from ponnuki.cli.options import add_input, add_problem
from ponnuki.contest.registry import PROBLEMS
from ponnuki.contest.validator import validate
from ponnuki.errors import InputError
from ponnuki.text import read_up_to

HELP = "check an input's exact format and limits"
EXAMPLE = "  $ ponnuki gen captures | ponnuki validate captures"

_KATTIS_VALID, _KATTIS_INVALID = 42, 43


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    add_input(parser)
    parser.add_argument("--kattis", action="store_true", help="exit 42 if valid and 43 if not")


def run(options: argparse.Namespace) -> int:
    problem = PROBLEMS[options.problem]
    try:
        with streams.errors_from(options.file):
            validate(problem, read_up_to(streams.read_chunks(options.file), problem.longest_input))
    except InputError as error:
        streams.report(error)
        return _KATTIS_INVALID if options.kattis else streams.REJECTED
    return _KATTIS_VALID if options.kattis else streams.SUCCESS
