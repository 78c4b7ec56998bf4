"""Runs a user's command once, with bounds on its time, its output and its descendants."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from ponnuki.errors import PonnukiError

_STDERR_KEPT = 2000  # bytes, from the end
_DRAIN_SECONDS = 1.0


@dataclass(frozen=True)
class Result:
    status: int  # negative: ended by that signal
    timed_out: bool
    seconds: float
    stdout: bytes  # longer than the limit if the command was stopped for that
    stderr: bytes


def execute(command: Sequence[str], stdin: bytes, timeout: float, output_limit: int) -> Result:
    """Run the command directly, without a shell."""
    stdout, stderr, expired = bytearray(), bytearray(), threading.Event()
    process, started = _start(command, stdin), time.monotonic()

    def keep_stdout(chunk: bytes) -> None:
        if len(stdout) <= output_limit:
            stdout.extend(chunk)
            if len(stdout) > output_limit:
                _end_group(process)

    def keep_stderr(chunk: bytes) -> None:
        stderr[:] = (stderr + chunk)[-_STDERR_KEPT:]

    def expire() -> None:
        expired.set()
        _end_group(process)

    timer = threading.Timer(timeout, expire)
    try:
        readers = [_drain(process.stdout, keep_stdout), _drain(process.stderr, keep_stderr)]
        timer.start()
        process.wait()
    finally:
        timer.cancel()
        _end_group(process)
        process.wait()
    seconds = time.monotonic() - started
    for reader in readers:
        reader.join(_DRAIN_SECONDS)  # a descendant that left the group may hold the pipe open
    return Result(process.returncode, expired.is_set(), seconds, bytes(stdout), bytes(stderr))


def _start(command: Sequence[str], stdin: bytes) -> "subprocess.Popen[bytes]":
    # A file, as on a judge: the command may read as little of it as it likes.
    with tempfile.TemporaryFile() as file:
        file.write(stdin)
        file.seek(0)
        try:
            return subprocess.Popen(
                command,
                bufsize=0,
                stdin=file,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise PonnukiError(
                f"cannot start {command[0]!r}: {error.strerror} "
                "(there is no shell: write it as in `-- ./a.out` or `-- python solution.py`)"
            ) from None


def _drain(pipe: IO[bytes] | None, keep: Callable[[bytes], None]) -> threading.Thread:
    def read_to_end() -> None:
        assert pipe is not None
        with pipe:
            while chunk := pipe.read(1 << 16):
                keep(chunk)

    thread = threading.Thread(target=read_to_end, daemon=True)
    thread.start()
    return thread


def _end_group(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            command = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
            subprocess.run(command, capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
