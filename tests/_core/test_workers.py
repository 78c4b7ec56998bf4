import threading
import time

import pytest

from ponnuki._core.workers import run_parts


def test_no_task_outlives_a_ctrl_c_that_interrupts_its_threads_start(monkeypatch):
    begun, ended, start = threading.Event(), [], threading.Thread.start

    def interrupted_start(thread):
        start(thread)
        begun.wait()
        raise KeyboardInterrupt

    def task(first, end, cancelled):
        begun.set()
        cancelled.wait()
        time.sleep(0.1)
        ended.append(first)

    monkeypatch.setattr(threading.Thread, "start", interrupted_start)
    with pytest.raises(KeyboardInterrupt):
        run_parts(task, [0, 1, 2], 2)
    assert ended == [0]
