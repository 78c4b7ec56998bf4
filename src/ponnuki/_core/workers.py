"""Sharing a call's games or positions between threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from ponnuki._core.arguments import checked_count

# Several parts a thread, so that a thread that is held up leaves its share to the others.
_PARTS_A_THREAD = 16


def checked_threads(threads: int) -> int:
    """No more than there are processors."""
    threads = checked_count(threads, "threads", 1)
    return 1 if threads == 1 else min(threads, os.cpu_count() or 1)  # which reads a file


def split(total: int, threads: int, smallest: int) -> list[int]:
    """The bounds of equal parts of range(total). A part under `smallest` is not worth a thread."""
    parts = 1 if threads == 1 else max(1, min(threads * _PARTS_A_THREAD, total // smallest))
    return [total * part // parts for part in range(parts + 1)]


def run_parts(task: Callable[[int, int, Event], None], bounds: list[int], threads: int) -> None:
    """Call task(first, end, cancelled) for each part, and raise the earliest part's error.

    A task returns early once `cancelled` is set, which an error or Ctrl-C does.
    """
    cancelled = Event()
    if len(bounds) == 2:
        task(bounds[0], bounds[1], cancelled)
        return
    started: list[Event] = []

    def run(first: int, end: int) -> None:
        started.append(finished := Event())
        try:
            if not cancelled.is_set():
                task(first, end, cancelled)
        finally:
            finished.set()

    with ThreadPoolExecutor(threads) as pool:
        try:
            list(pool.map(run, bounds, bounds[1:]))
        finally:
            _stop(cancelled, started)


def _stop(cancelled: Event, started: list[Event]) -> None:
    """Tasks use the caller's stack, so none may outlive the call, even at a second Ctrl-C.

    The pool cannot see to that: it loses a thread whose start Ctrl-C interrupts.
    """
    try:
        cancelled.set()
        for finished in started:
            finished.wait()
    except BaseException:
        _stop(cancelled, started)
        raise
