import _thread
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from ponnuki._core import workers
from ponnuki._core.workers import run_parts

from support import no_collections

START = threading.Thread.start


def wait_for(flag):
    deadline = time.monotonic() + 30
    while not flag.is_set and time.monotonic() < deadline:
        time.sleep(0.01)
    return flag.is_set


def interrupt_the_first_start(monkeypatch, before):
    def start(thread):
        monkeypatch.setattr(threading.Thread, "start", START)
        before(thread)
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, "start", start)


def test_no_task_outlives_a_ctrl_c_that_interrupts_its_threads_start(monkeypatch):
    begun, were_cancelled = threading.Event(), []

    def task(first, end, cancelled):
        if first == 0:
            begun.set()
            was_cancelled = wait_for(cancelled)
            time.sleep(0.1)
            were_cancelled.append(was_cancelled)

    interrupt_the_first_start(monkeypatch, lambda thread: (START(thread), begun.wait()))
    with pytest.raises(KeyboardInterrupt):
        run_parts(task, [0, 1, 2], 2)
    assert were_cancelled == [True]


def test_a_thread_that_starts_after_the_call_has_ended_runs_no_task(monkeypatch):
    threads, begun = [], []
    interrupt_the_first_start(monkeypatch, threads.append)
    with pytest.raises(KeyboardInterrupt):
        run_parts(lambda first, end, cancelled: begun.append(first), [0, 1, 2], 2)
    [late] = threads
    late.start()
    late.join()
    assert begun == []


def test_the_pool_is_used_where_no_signal_handler_runs(monkeypatch):
    """Ctrl-C inside the pool's own code could leave a lock held, and the call would hang."""
    users = []

    class Pool(ThreadPoolExecutor):
        def submit(self, *arguments):
            users.append(threading.current_thread())
            return super().submit(*arguments)

    monkeypatch.setattr(workers, "ThreadPoolExecutor", Pool)
    run_parts(lambda first, end, cancelled: None, [0, 1, 2], 2)
    assert len(users) == 2
    assert threading.main_thread() not in users


def test_a_ctrl_c_that_wakes_no_thread_still_cancels_the_tasks():
    """interrupt_main only sets a flag, like a signal on Windows or one that a worker receives."""
    were_cancelled = []

    def task(first, end, cancelled):
        if first == 0:
            time.sleep(0.2)  # so that the caller is waiting
            _thread.interrupt_main()
            were_cancelled.append(wait_for(cancelled))

    with no_collections(), pytest.raises(KeyboardInterrupt):
        run_parts(task, [0, 1, 2], 2)
    assert were_cancelled == [True]


def test_an_error_cancels_the_other_tasks():
    begun, were_cancelled = threading.Event(), []

    def task(first, end, cancelled):
        if first == 0:
            begun.wait()
            raise ValueError("in the first part")
        begun.set()
        were_cancelled.append(wait_for(cancelled))

    with pytest.raises(ValueError, match="in the first part"):
        run_parts(task, [0, 1, 2], 2)
    assert were_cancelled == [True]
