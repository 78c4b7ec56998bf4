import _thread
import threading
import time

import pytest

from ponnuki.cli.io.workers import in_processes

from support import no_collections


def slow_work(folder):
    (folder / "begun").touch()
    for _ in range(3000):
        time.sleep(0.01)
        yield
    (folder / "ended").touch()


def test_a_ctrl_c_that_wakes_no_thread_still_stops_the_work(tmp_path):
    """interrupt_main only sets a flag, like a signal on Windows."""

    def interrupt():
        while not (tmp_path / "begun").exists():
            time.sleep(0.01)
        time.sleep(0.2)
        _thread.interrupt_main()

    def tasks():
        yield tmp_path
        threading.Thread(target=interrupt, daemon=True).start()

    with no_collections(), pytest.raises(KeyboardInterrupt):
        list(in_processes(slow_work, tasks(), 2))
    assert not (tmp_path / "ended").exists()
