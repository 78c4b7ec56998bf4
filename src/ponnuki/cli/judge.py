"""Judge mode for both problems: the path whose start-up time counts."""

from ponnuki._judge import judge
from ponnuki.cli import streams
from ponnuki.text import plain_text


def answer(problem: str, path: str) -> int:
    """Stream the judge's output for the input at `path`."""
    with streams.errors_from(path):
        judge(problem, plain_text(streams.read_chunks(path)), streams.write)
    return streams.SUCCESS
