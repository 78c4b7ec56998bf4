"""Print a one-file solution for an online judge. It needs only Python 3.8 or PyPy, or C++17."""

import argparse
from importlib.resources import files

from ponnuki._judge import PROBLEMS
from ponnuki.cli.io import streams
from ponnuki.cli.io.user_code import checked_output, is_named_as_code
from ponnuki.cli.options import add_output, add_problem
from ponnuki.contest.languages import cpp, python
from ponnuki.errors import PonnukiError

HELP = "print a standard-library solution to paste into a judge"
EXAMPLE = """\
  $ ponnuki export captures > solution.py
  $ ponnuki export maxkill --output FoxAndGo2.cpp"""

_SUFFIXES = {"python": ".py", "cpp": ".cpp"}


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("--lang", choices=_SUFFIXES, help="default: by FILE's ending, or python")
    add_output(parser)
    parser.add_argument("--force", action="store_true", help="overwrite a file of your own code")


def run(options: argparse.Namespace) -> int:
    folder = files("ponnuki.contest.solutions")
    source = folder / (options.problem + _SUFFIXES[options.lang or _language(options.output or "")])
    ours = [(folder / (name + end)).read_bytes() for name in PROBLEMS for end in _SUFFIXES.values()]
    output = checked_output(options.output, options.force, ours, [str(source)])
    output.save(source.read_text("utf-8").encode())
    return streams.SUCCESS


def _language(path: str) -> str:
    if path.lower().endswith(cpp.SUFFIXES):
        return "cpp"
    if is_named_as_code(path) and not path.lower().endswith(python.SUFFIXES):
        raise PonnukiError(f"{path}: export writes only Python (.py) and C++ (.cpp); see --lang")
    return "python"
