"""Shortens what a solution wrote to stderr."""

import re
from collections.abc import Iterator

from ponnuki.wording import counted

_LINES_AT_EACH_END = 20
_LONG_LINE = re.compile("^(.{150}).{6,}(.{150})$")
# A stack frame of a sanitizer or of Java, less its number; a frame of Python; or any other line.
_ENTRY = re.compile(r'[ \t]+(?:#\d+|at) (.*\n)|(  File ".*\n(?:    .*\n)*)|.*\n')


def excerpt(text: str) -> list[str]:
    """The first and the last lines. A frame that a stack trace repeats is shown once."""
    whole_lines = "".join(f"{line}\n" for line in text.splitlines())
    lines = "".join(_without_repeats(whole_lines)).expandtabs(4).splitlines()
    if len(lines) > 2 * _LINES_AT_EACH_END + 1:
        lines[_LINES_AT_EACH_END:-_LINES_AT_EACH_END] = ["..."]
    return [re.sub(_LONG_LINE, r"\1 ... \2", line) for line in lines]


def _without_repeats(text: str) -> Iterator[str]:
    seen, repeats = set[str](), 0
    for entry in _ENTRY.finditer(text + "\n"):  # the blank line ends a trace, and is not shown
        frame = entry[1] or entry[2]
        if frame in seen:
            repeats += 1
            continue
        if repeats:
            yield f"    ... {counted(repeats, 'repeated frame')}\n"
        seen, repeats = seen | {frame} if frame else set(), 0
        yield entry[0] * (entry.end() <= len(text))
