"""What a command has used, all its processes together."""

from typing import NamedTuple


class Usage(NamedTuple):
    """A figure is 0 where the platform does not give it."""

    seconds: float  # of CPU time
    memory: int  # the most bytes that were resident at once
