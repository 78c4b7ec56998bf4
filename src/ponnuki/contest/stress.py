"""Looks for an input that a command gets wrong."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Generic

from ponnuki.contest.compare import Fault, compare, output_limit
from ponnuki.contest.dice import Dice
from ponnuki.contest.problem import Item, Problem
from ponnuki.contest.process import execute
from ponnuki.text import plain_text

TIME_OUT = "time-out"


@dataclass(frozen=True)
class Failure(Generic[Item]):
    items: list[Item]
    fault: Fault


class Stress(Generic[Item]):
    """One command under test. `show` is told of each run."""

    def __init__(
        self,
        problem: Problem[Item],
        command: Sequence[str],
        seed: int,
        timeout: float,
        show: Callable[[str], None],
    ) -> None:
        self.problem, self.command, self.timeout, self.show = problem, command, timeout, show
        self.dice = Dice(seed)
        self.runs = 0
        self.largest = 0
        self.slowest_pass = 0.0  # the seconds of the longest run that ended by itself

    def search(self, seconds: float) -> Failure[Item] | None:
        """Try every band of sizes in turn, each at least once."""
        deadline = time.monotonic()
        for lowest, highest, share in self.problem.stress_sizes:
            deadline += share * seconds
            for items in self.inputs(lowest, highest):
                self.largest = max(self.largest, self.problem.size_of(items))
                if fault := self.fault(items, "testing", self.timeout):
                    return Failure(items, fault)
                if time.monotonic() >= deadline:
                    break
        return None

    def inputs(self, lowest: int, highest: int) -> Iterator[list[Item]]:
        """Endless inputs of each kind in turn. They do not depend on how far earlier calls got."""
        dice = Dice(self.dice.seed())
        for kind in cycle(self.problem.kinds):
            yield self.problem.generate(kind, dice.between(lowest, highest), dice.seed())

    def fault(self, items: list[Item], activity: str, timeout: float) -> Fault | None:
        """Run the command on one input."""
        self.runs += 1
        self.show(f"{activity}: run {self.runs:,}, size {self.problem.size_of(items):,}")
        data = self.problem.write(items)
        expected = self.problem.solve(data)
        limit = output_limit(expected)
        result = execute(self.command, data, timeout, limit)
        stderr = result.stderr.decode("utf-8", "replace")
        if len(result.stdout) > limit:
            return Fault("flood", f"output too long: stopped after {limit:,} bytes")
        if result.timed_out:
            return Fault(TIME_OUT, f"{TIME_OUT}: still running after {timeout:g} s")
        if result.status:
            return Fault("crash", f"crash: {_ending(result.status)}", stderr=stderr)
        self.slowest_pass = max(self.slowest_pass, result.seconds)
        return compare(self.problem, expected, b"".join(plain_text([result.stdout])))


def _ending(status: int) -> str:
    if status > 0:
        return f"exit status {status}"
    return f"ended by signal {-status} ({signal.strsignal(-status)})"
