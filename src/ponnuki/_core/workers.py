"""Sharing a call's games or positions between threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from threading import Lock, Thread

from ponnuki._core.arguments import checked_count

# Several parts a thread, so that a thread that is held up leaves its share to the others.
_PARTS_A_THREAD = 16
# In seconds. One long wait would miss Ctrl-C on Windows, or when another thread gets the signal.
LONGEST_WAIT = 0.05


class Flag:
    """Unlike an Event, it has no lock that Ctrl-C could leave held."""

    is_set = False


_Task = Callable[[int, int, Flag], None]


def checked_threads(threads: int) -> int:
    """No more than there are processors."""
    threads = checked_count(threads, "threads", 1)
    return 1 if threads == 1 else min(threads, os.cpu_count() or 1)  # which reads a file


def split(total: int, threads: int, smallest: int) -> list[int]:
    """The bounds of equal parts of range(total). A part under `smallest` is not worth a thread."""
    parts = 1 if threads == 1 else max(1, min(threads * _PARTS_A_THREAD, total // smallest))
    return [total * part // parts for part in range(parts + 1)]


def run_parts(task: _Task, bounds: list[int], threads: int) -> None:
    """Call task(first, end, cancelled) for each part, and raise the earliest part's error.

    A task returns early once `cancelled` is set, which an error or Ctrl-C does.
    """
    cancelled = Flag()
    if len(bounds) == 2:
        task(bounds[0], bounds[1], cancelled)
        return
    busy = Lock()
    errors: list[BaseException] = []

    def supervise() -> None:
        try:
            with busy:
                if not cancelled.is_set:
                    _run_pool(task, bounds, threads, cancelled)
        except BaseException as error:
            errors.append(error)

    # Ctrl-C inside the pool's own code can leave its locks held, so the pool gets a thread where
    # no signal handler runs. That is a daemon, as one whose start is interrupted may never end.
    supervisor = Thread(target=supervise, daemon=True)
    try:
        supervisor.start()
        while supervisor.is_alive():
            supervisor.join(LONGEST_WAIT)
    finally:
        _stop(cancelled, busy)
    if errors:
        raise errors.pop()


def _run_pool(task: _Task, bounds: list[int], threads: int, cancelled: Flag) -> None:
    with ThreadPoolExecutor(threads) as pool:
        try:
            list(pool.map(task, bounds, bounds[1:], repeat(cancelled)))
        finally:
            cancelled.is_set = True


def _stop(cancelled: Flag, busy: Lock) -> None:
    """Tasks use the caller's stack, so none may outlive the call, even at a second Ctrl-C."""
    try:
        cancelled.is_set = True
        with busy:
            pass
    except BaseException:
        _stop(cancelled, busy)
        raise
