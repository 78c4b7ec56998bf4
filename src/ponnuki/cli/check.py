"""Name and draw the first wrong answer in a solution's output.

The exit status is 0 if the output is right and 1 if not. Any one file may be '-' for stdin."""

import argparse
from itertools import tee
from typing import Any

from ponnuki.cli import streams
from ponnuki.cli.options import add_problem
from ponnuki.contest.compare import WRONG_ANSWER, compare, output_limit
from ponnuki.contest.problem import Problem
from ponnuki.contest.registry import PROBLEMS
from ponnuki.errors import InputError, PonnukiError
from ponnuki.text import plain_text, read_up_to
from ponnuki.wording import counted, printable

HELP = "find the first wrong answer in an output"
EXAMPLE = """\
  $ python solution.py < game.in | ponnuki check captures game.in -
  $ oj test --command 'python solution.py' --judge-command 'ponnuki check captures'"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("input", metavar="INPUT", help="the input")
    parser.add_argument("actual", metavar="ACTUAL", help="the solution's output")
    parser.add_argument(
        "expected", metavar="EXPECTED", nargs="?", help="the right output (default: ponnuki's)"
    )


def run(options: argparse.Namespace) -> int:
    problem = PROBLEMS[options.problem]
    if [options.input, options.actual, options.expected].count(streams.STDIN) > 1:
        raise PonnukiError("only one of the files can be stdin")
    answers: list[bytes] = []
    with streams.errors_from(options.input):
        judged, text = tee(plain_text(streams.read_chunks(options.input)))
        problem.judge(judged, answers.append)
    expected = b"".join(answers)
    if options.expected:  # oj passes an empty name for a case without an output file
        expected = _read_expected(problem, options.expected, expected)
    fault = compare(problem, expected, _read_output(options.actual, expected))
    if fault is None:
        streams.say(f"ok: {counted(len(expected.split()) // problem.numbers_per_answer, 'answer')}")
        return streams.SUCCESS
    streams.say(fault.message)
    if fault.index is not None:
        streams.say(problem.draw(problem.read(text), fault.index))
    return streams.REJECTED


def _read_output(path: str, expected: bytes) -> bytes:
    with streams.errors_from(path):
        return read_up_to(plain_text(streams.read_chunks(path)), output_limit(expected))


def _read_expected(problem: Problem[Any], path: str, ours: bytes) -> bytes:
    theirs = _read_output(path, ours)
    if fault := compare(problem, ours, theirs):
        cause = (
            f"{printable(streams.display_name(path))}: EXPECTED itself looks wrong: {fault.message}"
        )
        if fault.kind != WRONG_ANSWER or len(theirs.split()) != len(ours.split()):
            raise InputError(cause)
        streams.note(f"ponnuki: warning: {cause}")
    return theirs
