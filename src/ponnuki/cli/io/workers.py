"""A standard pool of processes that keeps the order, reads little ahead, and stops promptly."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, TimeoutError
from contextlib import contextmanager, nullcontext, suppress
from itertools import takewhile
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from ponnuki._core.workers import LONGEST_WAIT
from ponnuki.errors import PonnukiError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_MOST_PROCESSES = 61  # on Windows

_is_cancelled = threading.Event()  # in a worker


def in_processes(
    work: Callable[[_Task], Iterable[_Result]], tasks: Iterable[_Task], jobs: int
) -> Generator[_Result, None, None]:
    """Yield all that work(task) yields, for each task in turn."""
    jobs = min(jobs, os.cpu_count() or 1, _MOST_PROCESSES)
    context = multiprocessing.get_context("spawn")  # Arrow has threads, which make a fork unsafe
    watched, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker, initargs=(watched,))
    pending = deque[Future[list[_Result]]]()
    try:
        for task in tasks:
            # The first tasks start the workers, which on POSIX inherit that Ctrl-C is ignored.
            with _ctrl_c_ignored() if len(pending) < jobs else nullcontext():
                pending.append(pool.submit(_listed, work, task))
            if len(pending) > 3 * jobs:
                yield from _result(pending.popleft())
        while pending:
            yield from _result(pending.popleft())
    except BrokenExecutor:
        raise PonnukiError("a worker process was ended, perhaps for lack of memory") from None
    finally:
        with _ctrl_c_ignored(), watched:
            held.close()
            pool.shutdown(cancel_futures=True)


def _result(future: Future[_Result]) -> _Result:
    while not future.done():
        with suppress(TimeoutError):
            future.exception(LONGEST_WAIT)
    return future.result()


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """Ctrl-C reaches the workers too, and a second one would break off the pool's shutdown."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker(watched: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_watch, args=(watched,), daemon=True).start()


def _watch(watched: Connection) -> None:
    """Stop working when the parent closes its end, and exit if the parent is gone."""
    wait([watched])
    _is_cancelled.set()
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


def _listed(work: Callable[[_Task], Iterable[_Result]], task: _Task) -> list[_Result]:
    return list(takewhile(lambda _: not _is_cancelled.is_set(), work(task)))
