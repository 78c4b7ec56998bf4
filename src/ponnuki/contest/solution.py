"""A solution that is ready to run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Solution:
    """A command that reads an input on stdin.

    A class's driver writes the answer to `answer_file`, and all that is printed is debug text.
    """

    command: Sequence[str]
    answer_file: Path | None = None
