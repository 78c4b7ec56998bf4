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
    """The first difference, if any. `expected` is plain text, and `output` is as saved."""
    try:
        return _first_fault(problem, words(expected), words(finite_text(output)))
    except InputError as error:
        return Fault(TOO_LONG, f"{TOO_LONG}: {error}")


def _first_fault(
    problem: Problem[Any], wanted_words: Iterator[bytes], found_words: Iterator[bytes]
) -> Fault | None:
    width, answers = problem.numbers_per_answer, 0
    while wanted := list(islice(wanted_words, width * _BATCH)):
        found = list(islice(found_words, len(wanted)))
        if found != wanted:
            at = next(at for at in range(len(wanted)) if found[at : at + 1] != [wanted[at]])
            answer = slice(at - at % width, at - at % width + width)
            return _fault(problem, answers + at // width, wanted[answer], found[answer])
        answers += len(wanted) // width
    if extra := list(islice(found_words, _MOST_SHOWN)):
        return Fault(
            TOO_LONG, f"{TOO_LONG}: {_shown(extra)} follows the {counted(answers, 'answer')}"
        )
    return None


def _fault(problem: Problem[Any], index: int, wanted: list[bytes], found: list[bytes]) -> Fault:
    printed: tuple[str, ...] = ()
    if not all(re.fullmatch(rb"-?[0-9]{1,40}", word) for word in found):
        kind, got = UNREADABLE, f"got {_shown(found)}"
    elif len(found) < len(wanted):
        kind, got = TOO_SHORT, "the output ends"
    else:
        kind, got, printed = WRONG_ANSWER, f"got {_shown(found)}", tuple(map(bytes.decode, found))
    where = f"{problem.item_name} {index + 1}"
    return Fault(kind, f"{kind} at {where}: expected {_shown(wanted)}, {got}", index, printed)


def _shown(found: list[bytes]) -> str:
    return quote(b" ".join(found)[:99].decode("utf-8", "replace").rstrip())
