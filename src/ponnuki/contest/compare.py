"""Finds the first wrong answer. As on the judges, any whitespace separates numbers."""

import re
from dataclasses import dataclass
from typing import Any

from ponnuki.contest.problem import Problem
from ponnuki.wording import counted, quote

WRONG_ANSWER = "wrong answer"
TOO_LONG = "output too long"


@dataclass(frozen=True)
class Fault:
    """What a solution did wrong."""

    kind: str
    message: str
    index: int | None = None  # of the move or board, if it is known
    stderr: str = ""


def output_limit(expected: bytes) -> int:
    """More bytes than any right output has, however it is spaced."""
    return 8 * len(expected) + (1 << 20)


def compare(problem: Problem[Any], expected: bytes, actual: bytes) -> Fault | None:
    """Return the first difference, if there is one."""
    wanted = expected.split()
    found = actual.split(maxsplit=len(wanted))
    if found == wanted:
        if len(actual) > output_limit(expected):
            return Fault(TOO_LONG, f"{TOO_LONG}: the answers are followed by endless blanks")
        return None
    width = problem.numbers_per_answer
    pairs = enumerate(zip(wanted, found, strict=False))
    place = next((at for at, (one, other) in pairs if one != other), min(len(wanted), len(found)))
    if place == len(wanted):
        answers = counted(len(wanted) // width, "answer")
        return Fault(TOO_LONG, f"{TOO_LONG}: {_shown(found[place:])} follows the {answers}")
    index = place // width
    answer = slice(index * width, (index + 1) * width)
    if place == len(found):
        kind, got = "output too short", "the output ends"
    else:
        is_number = re.fullmatch(rb"-?[0-9]+", found[place])
        kind, got = (
            WRONG_ANSWER if is_number else "unreadable output",
            f"got {_shown(found[answer])}",
        )
    where = f"{problem.item_name} {index + 1}"
    return Fault(kind, f"{kind} at {where}: expected {_shown(wanted[answer])}, {got}", index)


def _shown(words: list[bytes]) -> str:
    return quote(b" ".join(words)[:99].decode("utf-8", "replace").rstrip())
