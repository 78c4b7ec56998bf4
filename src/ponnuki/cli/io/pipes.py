"""Pipes that are not ready, or closed. Both are rare, so `streams` loads this on demand."""

import errno
import os
import select
import stat
import sys
import time

_SECONDS_BETWEEN_TRIES = 0.01


def wait(descriptor: int, *, to_write: bool) -> None:
    """Pause until a non-blocking stream is worth another try.

    Making it blocking would be simpler, but other processes share that setting.
    """
    if sys.platform == "win32":  # where select takes only sockets
        time.sleep(_SECONDS_BETWEEN_TRIES)
    elif to_write:
        select.select([], [descriptor], [])
    else:
        select.select([descriptor], [], [])


def recover(descriptor: int, error: OSError) -> None:
    """After a failed write: wait if the stream is only full, and otherwise raise the cause."""
    if isinstance(error, BlockingIOError):
        wait(descriptor, to_write=True)
    elif error.errno == errno.EINVAL and stat.S_ISFIFO(os.fstat(descriptor).st_mode):
        # That is how Windows reports a pipe whose reader has gone.
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
    else:
        raise error
