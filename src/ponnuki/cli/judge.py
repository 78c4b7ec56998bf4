"""Judge mode for both problems: the path whose start-up time counts."""

from ponnuki.cli import streams
from ponnuki.text import plain_text

PROBLEMS = ("captures", "maxkill")


def answer(problem: str, path: str) -> int:
    """Stream the judge's output for the input at `path`."""
    if problem == "captures":
        from ponnuki._core.captures_judge import judge_captures as judge
    else:
        from ponnuki._core.maxkill_judge import judge_maxkill as judge
    with streams.Naming(path):
        judge(plain_text(streams.read_chunks(path)), streams.write)
    return streams.SUCCESS
