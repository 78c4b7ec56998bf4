"""Runs a solution on inputs, and gives a judge's verdict on each."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Generic

from ponnuki.contest.cases import Case
from ponnuki.contest.compare import compare
from ponnuki.contest.faults import (
    CRASH,
    FLOOD,
    MEMORY,
    TIME_OUT,
    TOO_LONG,
    TOO_SHORT,
    WAITING,
    Fault,
)
from ponnuki.contest.languages.source import Solution
from ponnuki.contest.problem import Item, Problem
from ponnuki.contest.process import MEGABYTE, WAITING_FACTOR, Limits, Result, Runner
from ponnuki.contest.process.endings import ending
from ponnuki.contest.process.usage import Usage
from ponnuki.contest.reading import in_chunks

_HEAP_IS_FULL = b"java.lang.OutOfMemoryError: Java heap space"


@dataclass(frozen=True)
class Failure(Generic[Item]):
    case: Case[Item]
    fault: Fault


@dataclass(frozen=True)
class Pass:
    """A run that gave the right output."""

    name: str
    size: int
    usage: Usage


class Stress(Generic[Item]):
    """One solution under test. `show` is told of each run."""

    def __init__(
        self,
        problem: Problem[Item],
        solution: Solution,
        seconds: float,
        megabytes: int,
        show: Callable[[str], None],
    ) -> None:
        self.problem, self.solution, self.show = problem, solution, show
        self.seconds, self.megabytes = seconds, megabytes
        self.passes: list[Pass] = []
        self.quickest = math.inf  # the seconds of the shortest run, by the clock
        self._runner = Runner(solution.command, merged=solution.answer_file is not None)

    def close(self) -> None:
        self._runner.close()

    def search(self, cases: Iterable[Case[Item]]) -> Failure[Item] | None:
        """Return the first failure."""
        for case in cases:
            if fault := self.fault(case, "testing", self.seconds, self.megabytes):
                return Failure(case, fault)
        return None

    def fault(
        self, case: Case[Item], activity: str, seconds: float, megabytes: float
    ) -> Fault | None:
        """Run the solution once. A verdict names the user's limits, even if these differ."""
        size = self.problem.size_of(case.items)
        self.show(f"{activity}, size {size:,}")
        data = self.problem.write(case.items)
        expected = self.problem.solve(data)
        # More bytes than any right output has, however it is spaced.
        limits = Limits(seconds, megabytes * MEGABYTE, stdout=8 * len(expected) + MEGABYTE)
        result = self._run(data, limits)
        fault = self._abnormal(result, limits) or compare(
            self.problem, in_chunks(expected), in_chunks(result.stdout)
        )
        if fault:
            # A thread's exception, in Java or Python, cuts the output short with status 0.
            if fault.kind in (CRASH, TOO_SHORT):
                fault = replace(fault, stderr=result.stderr.decode("utf-8", "replace"))
            return replace(fault, is_silent=not result.exceeded and not result.stdout.strip())
        self.passes.append(Pass(case.name, size, result.usage))
        return None

    def _run(self, data: bytes, limits: Limits) -> Result:
        answer_file = self.solution.answer_file
        if answer_file:
            answer_file.write_bytes(b"")
        started = time.monotonic()
        result = self._runner.run(data, limits)
        self.quickest = min(self.quickest, time.monotonic() - started)
        return replace(result, stdout=answer_file.read_bytes()) if answer_file else result

    def _abnormal(self, result: Result, limits: Limits) -> Fault | None:
        """The fault of a run that did not end well, whatever it printed."""
        if result.exceeded == FLOOD:
            return Fault(FLOOD, f"{TOO_LONG}: stopped after {limits.stdout:,} bytes")
        if result.exceeded == TIME_OUT:
            return Fault(
                TIME_OUT, f"{TIME_OUT}: still running after {self.seconds:g} s of CPU time"
            )
        if result.exceeded == WAITING:
            stop = f"{WAITING_FACTOR * self.seconds:g} s, {WAITING_FACTOR} times the limit"
            cause = "it was waiting, not computing"
            if result.usage.seconds is None:
                cause = "CPU time cannot be measured on this platform"
            return Fault(WAITING, f"{TIME_OUT}: stopped after {stop}: {cause}")
        if result.exceeded == MEMORY or (result.status and _HEAP_IS_FULL in result.stderr):
            return Fault(MEMORY, f"{MEMORY}: it needs more than {self.megabytes:,} MB")
        if result.status:
            return Fault(CRASH, f"{CRASH}: {ending(result.status)}")
        return None
