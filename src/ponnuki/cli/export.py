"""Print a one-file solution for an online judge. It needs only Python 3.8 or PyPy."""

import argparse
from importlib.resources import files

from ponnuki.cli import streams
from ponnuki.cli.options import add_problem

HELP = "print a standard-library solution to paste into a judge"
EXAMPLE = "  $ ponnuki export captures > solution.py"


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)


def run(options: argparse.Namespace) -> int:
    source = files("ponnuki.contest.solutions") / f"{options.problem}.py"
    streams.write(source.read_text("utf-8").encode())
    return streams.SUCCESS
