"""The ways in which a solution can fail."""

from dataclasses import dataclass

WRONG_ANSWER = "wrong answer"
UNREADABLE = "unreadable output"
TOO_SHORT = "output too short"
TOO_LONG = "output too long"
CRASH = "crash"
TIME_OUT = "time-out"
WAITING = "idle time-out"
OVERDUE = "time-out by the clock"  # where a running program's CPU time is unknown
MEMORY = "memory limit exceeded"
FLOOD = "flood"


@dataclass(frozen=True)
class Fault:
    """What a solution did wrong."""

    kind: str
    message: str
    index: int | None = None  # of the move or board, if it is known
    printed: tuple[str, ...] = ()  # the numbers of a wrong answer
    stderr: str = ""
    is_silent: bool = False  # it printed nothing at all
