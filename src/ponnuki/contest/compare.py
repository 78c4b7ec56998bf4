"""Finds the first wrong answer. As on the judges, any whitespace separates numbers."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ponnuki.contest.faults import TOO_LONG, TOO_SHORT, UNREADABLE, WRONG_ANSWER, Fault
from ponnuki.contest.problem import Problem
from ponnuki.contest.reading import finite_text, words
from ponnuki.errors import InputError
from ponnuki.wording import counted, quote

_BATCH = 4096  # answers compared at once
_MOST_SHOWN = 12  # words


def compare(
    problem: Problem[Any], expected: Iterable[bytes], output: Iterable[bytes]
) -> Fault | None:
    """Return the first difference between plain text and an output as saved, if there is one."""
    width, answers = problem.numbers_per_answer, 0
    is_endless = False

    def text() -> Iterator[bytes]:
        nonlocal is_endless
        try:
            yield from finite_text(output)
        except InputError:
            is_endless = True

    wanted_words, found_words = words(expected), words(text())
    while wanted := list(islice(wanted_words, width * _BATCH)):
        found = list(islice(found_words, len(wanted)))
        if found != wanted:
            at = next(at for at in range(len(wanted)) if found[at : at + 1] != [wanted[at]])
            answer = slice(at - at % width, at - at % width + width)
            return _fault(problem, answers + at // width, wanted[answer], found[answer], is_endless)
        answers += len(wanted) // width
    if extra := list(islice(found_words, _MOST_SHOWN)):
        return Fault(
            TOO_LONG, f"{TOO_LONG}: {_shown(extra)} follows the {counted(answers, 'answer')}"
        )
    if is_endless:
        return Fault(TOO_LONG, f"{TOO_LONG}: the answers are followed by endless blanks")
    return None


def _fault(
    problem: Problem[Any], index: int, wanted: list[bytes], found: list[bytes], is_endless: bool
) -> Fault:
    printed: tuple[str, ...] = ()
    if not all(re.fullmatch(rb"-?[0-9]{1,40}", word) for word in found):
        kind, got = UNREADABLE, f"got {_shown(found)}"
    elif len(found) < len(wanted):
        kind, got = TOO_SHORT, "got endless blanks" if is_endless else "the output ends"
    else:
        kind, got, printed = WRONG_ANSWER, f"got {_shown(found)}", tuple(map(bytes.decode, found))
    where = f"{problem.item_name} {index + 1}"
    return Fault(kind, f"{kind} at {where}: expected {_shown(wanted)}, {got}", index, printed)


def _shown(found: list[bytes]) -> str:
    return quote(b" ".join(found)[:99].decode("utf-8", "replace").rstrip())
