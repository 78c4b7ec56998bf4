"""Random choices that are the same on every platform and Python version."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on Random.random() alone: Python promises to keep only that sequence stable."""

    def __init__(self, seed: int) -> None:
        self.fraction = random.Random(seed).random

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + self.below(high - low + 1)

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())

    def seed(self) -> int:
        return self.below(10**9)


def fresh_seed() -> int:
    return random.SystemRandom().randrange(10**9)
