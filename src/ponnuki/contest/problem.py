"""What the tools need to know about a problem."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from ponnuki._judge import judge
from ponnuki.contest.dice import Dice
from ponnuki.errors import InputError
from ponnuki.wording import quote

Item = TypeVar("Item")


class Problem(ABC, Generic[Item]):
    """An input is a list of items, moves or boards, and its output has an answer for each."""

    name: str
    item_name: str
    numbers_per_answer: int
    time_limit: float  # seconds, on the judge
    sizes: range  # that the statement allows
    default_size: int
    longest_input: int  # in bytes
    kinds: Mapping[str, Callable[[Dice, int], list[Item]]]
    samples: Sequence[list[Item]]
    suite_sizes: Sequence[int]  # each kind is generated once for each entry
    stress_sizes: Sequence[tuple[int, int, float]]  # lowest, highest, share of the time
    small_enough: int  # the size of a counter-example that is easy to follow by hand

    def generate(self, kind: str | None, size: int, seed: int) -> list[Item]:
        """One valid input. With no kind, the seed picks one."""
        if kind is None:
            kind = list(self.kinds)[seed % len(self.kinds)]
        if kind not in self.kinds:
            raise InputError(f"unknown kind {quote(kind)}: choose from {', '.join(self.kinds)}")
        if size not in self.sizes:
            raise InputError(f"the size must be {self.sizes[0]} to {self.sizes[-1]}, not {size}")
        return self.kinds[kind](Dice(seed), size)

    @abstractmethod
    def write(self, items: list[Item]) -> bytes:
        """The input in the statement's format."""

    @abstractmethod
    def read(self, text: Iterable[bytes]) -> list[Item]:
        """The items of a plain text that judge() has accepted."""

    def judge(self, text: Iterable[bytes], write: Callable[[bytes], object]) -> None:
        """Judge mode."""
        judge(self.name, text, write)

    def solve(self, data: bytes) -> bytes:
        """The right output for an input in plain text."""
        output: list[bytes] = []
        self.judge([data], output.append)
        return b"".join(output)

    @abstractmethod
    def check_body(self, size: int, lines: list[str]) -> None:
        """Raise InputError unless the lines after the first are as the statement demands."""

    @abstractmethod
    def size_of(self, items: list[Item]) -> int:
        """The number on the input's first line."""

    @abstractmethod
    def draw(self, items: list[Item], index: int) -> str:
        """A diagram that explains the right answer for one item."""

    @abstractmethod
    def weight(self, items: list[Item]) -> tuple[int, ...]:
        """Shrinking accepts only inputs that weigh less."""

    @abstractmethod
    def reductions(self, items: list[Item]) -> Iterator[list[Item]]:
        """Simpler inputs that might fail alike, boldest first. They need not be valid."""
