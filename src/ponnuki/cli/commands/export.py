"""Print a one-file solution for an online judge. It needs only Python 3.8 or PyPy, or C++17."""

import argparse
from importlib.resources import files

from ponnuki.cli.io import streams
from ponnuki.cli.io.outputs import Output
from ponnuki.cli.options import add_output, add_problem

HELP = "print a standard-library solution to paste into a judge"
EXAMPLE = """\
  $ ponnuki export captures > solution.py
  $ ponnuki export maxkill --lang cpp --output FoxAndGo2.cpp"""

_SUFFIXES = {"python": ".py", "cpp": ".cpp"}


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("--lang", choices=_SUFFIXES, default="python", help="default: python")
    add_output(parser)


def run(options: argparse.Namespace) -> int:
    source = files("ponnuki.contest.solutions") / (options.problem + _SUFFIXES[options.lang])
    output = Output("-" if options.output is None else options.output, [str(source)])
    output.save(source.read_text("utf-8").encode())
    return streams.SUCCESS
