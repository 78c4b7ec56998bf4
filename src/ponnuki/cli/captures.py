"""Print the black and the white stones removed by each move of a game on a 19x19 board.

The input is the number of moves, then a row and a column (1 to 19) for each."""

import argparse

from ponnuki.cli import judge
from ponnuki.cli.options import add_input

HELP = "the stones removed by each move"
EXAMPLE = """\
  $ printf '3\\n1 2\\n1 1\\n2 1\\n' | ponnuki captures
  0 0
  0 0
  0 1"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_input(parser)


def run(options: argparse.Namespace) -> int:
    return judge.answer("captures", options.file)
