"""What a command has used, all its processes together."""

from typing import NamedTuple


class Usage(NamedTuple):
    """A figure is None where the platform does not give it."""

    seconds: float | None  # of CPU time
    memory: int | None  # the most bytes that were resident at once
    is_ready: bool = False  # a thread is known to be running, or queued for a CPU
