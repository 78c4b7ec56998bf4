"""Checks an output against an input's answers, and explains the first that is wrong."""

from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import islice
from typing import Generic

from ponnuki._judge import judge
from ponnuki.contest.compare import compare
from ponnuki.contest.faults import WRONG_ANSWER, Fault
from ponnuki.contest.problem import Item, Problem
from ponnuki.contest.reading import Spool, finite_text, words
from ponnuki.errors import InputError


class Checker(Generic[Item]):
    """An input and its answers. The input is kept, to draw whichever answer is wrong."""

    def __init__(self, problem: Problem[Item]) -> None:
        self.problem = problem
        self.text, self.answers = Spool(), Spool()
        self.count = 0  # of the answers

    def judge(self, chunks: Iterable[bytes], warn: Callable[[str], None] | None = None) -> None:
        """Read the input and answer it, or raise InputError."""

        def keep(answers: bytes) -> None:
            self.answers.write(answers)
            self.count += answers.count(b"\n")

        judge(self.problem.name, self.text.recording(finite_text(chunks)), keep, warn)

    def use_expected(self, expected: Iterable[bytes]) -> str | None:
        """Take a file's answers for the right ones, and return a warning if ours differ.

        Raise InputError if it has the wrong length or form.
        """
        numbers = self.count * self.problem.numbers_per_answer
        with closing(self.answers) as ours:
            self.answers = Spool()
            theirs = words(self.answers.recording(finite_text(expected)))
            is_complete = sum(1 for _ in islice(theirs, numbers + 1)) == numbers
            fault = compare(self.problem, ours, self.answers)
        if fault is None:
            return None
        cause = f"EXPECTED itself looks wrong: {fault.message}"
        if fault.kind != WRONG_ANSWER or not is_complete:
            raise InputError(cause)
        return cause

    def report(self, output: Iterable[bytes]) -> str | None:
        """The report on the first wrong answer, if there is one."""
        fault = compare(self.problem, self.answers, output)
        return explained(self.problem, self.problem.read(self.text), fault) if fault else None

    def close(self) -> None:
        self.text.close()
        self.answers.close()


def explained(problem: Problem[Item], items: Iterable[Item], fault: Fault) -> str:
    """The verdict. Only a wrong answer is about the position, so only that is drawn."""
    if fault.kind != WRONG_ANSWER or fault.index is None:
        return fault.message
    return f"{fault.message}\n{problem.explain(items, fault.index, fault.printed)}"
