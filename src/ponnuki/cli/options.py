"""Arguments that several commands take."""

import argparse

from ponnuki.cli import streams


def add_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default=streams.STDIN, help="the input (default: stdin)"
    )
