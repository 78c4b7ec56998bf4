"""Makes a failing input smaller, while it stays valid and fails in the same way."""

import time
from itertools import islice
from typing import Generic

from ponnuki.contest.problem import Item
from ponnuki.contest.stress import TIME_OUT, Failure, Stress
from ponnuki.contest.validator import validate
from ponnuki.errors import InputError

SECONDS = 8.0
_FRESH_TRIES = 200
_LEAST_PATIENCE = 0.2  # seconds


def shrink(stress: Stress[Item], failure: Failure[Item]) -> Failure[Item]:
    """Return the lightest failure found in about SECONDS."""
    if failure.fault.kind != TIME_OUT:
        return _Shrinker(stress, failure, SECONDS, stress.timeout).run()
    # Waiting out the whole limit each time would allow two tries. So guess from a shorter
    # wait, and confirm the result.
    patience = min(stress.timeout, max(_LEAST_PATIENCE, 3 * stress.slowest_pass))
    guess = _Shrinker(stress, failure, SECONDS - min(stress.timeout, SECONDS / 2), patience).run()
    fault = None if guess is failure else stress.fault(guess.items, "confirming", stress.timeout)
    return Failure(guess.items, fault) if fault and fault.kind == TIME_OUT else failure


class _Shrinker(Generic[Item]):
    def __init__(
        self, stress: Stress[Item], failure: Failure[Item], seconds: float, timeout: float
    ) -> None:
        self.stress, self.problem, self.best = stress, stress.problem, failure
        self.deadline = time.monotonic() + seconds
        self.timeout = timeout
        self.tried: set[int] = set()

    def run(self) -> Failure[Item]:
        self.cut_after_fault()
        self.reduce()
        self.start_afresh()
        return self.best

    def has_time(self) -> bool:
        return time.monotonic() < self.deadline

    def cut_after_fault(self) -> None:
        if self.best.fault.index is not None:
            self.improves(self.best.items[: self.best.fault.index + 1])

    def reduce(self) -> None:
        """Stop when a whole list of reductions has no effect."""
        skipped = 0
        while self.has_time():
            reductions = enumerate(self.problem.reductions(self.best.items))
            for place, items in islice(reductions, skipped, None):
                if not self.has_time() or self.improves(items):
                    skipped = place  # the ones before it have just failed
                    break
            else:
                if skipped == 0:
                    return
                skipped = 0

    def start_afresh(self) -> None:
        """Reductions can get stuck where a new small input would do better."""
        small = self.problem.small_enough
        for items in islice(self.stress.inputs(small - small // 4, small), _FRESH_TRIES):
            if self.problem.size_of(self.best.items) <= small or not self.has_time():
                return
            if self.improves(items):
                self.reduce()

    def improves(self, items: list[Item]) -> bool:
        if self.problem.weight(items) >= self.problem.weight(self.best.items):
            return False
        data = self.problem.write(items)
        if hash(data) in self.tried or not self.has_time():
            return False
        self.tried.add(hash(data))
        try:
            validate(self.problem, data)
        except InputError:
            return False
        fault = self.stress.fault(items, "shrinking", self.timeout)
        if fault is None or fault.kind != self.best.fault.kind:
            return False
        self.best = Failure(items, fault)
        self.cut_after_fault()
        return True
