import contextlib
import os
import subprocess
import sys
import threading

import pytest

from ponnuki.cli.io import pipes, streams

from support import PONNUKI, ROOT, posix_only

NAMES = "柯洁 Łęcka"
RECORD = f"(;CA[UTF-8]SZ[2]PB[{NAMES}])".encode()

needs_non_blocking_pipes = pytest.mark.skipif(
    not hasattr(os, "set_blocking"), reason="Python on Windows has them from 3.12"
)


@pytest.mark.parametrize("arguments", [["captures", ROOT / "examples/captures.in"], ["--help"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*PONNUKI, *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")


@contextlib.contextmanager
def non_blocking_stdin():
    """Put a pipe in the place of stdin, and give its other end."""
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    saved = os.dup(0)
    os.dup2(reading, 0)
    try:
        with open(writing, "wb", buffering=0) as writer:
            yield writer
    finally:
        os.dup2(saved, 0)
        os.close(saved)
        os.close(reading)


def through_the_file(read):
    with streams.open_input("-") as file:
        return read(file)


@needs_non_blocking_pipes
@pytest.mark.parametrize(
    "read",
    [
        lambda: b"".join(streams.read_chunks("-")),
        lambda: through_the_file(lambda file: file.read()),
        lambda: through_the_file(lambda file: b"".join(file.read(2) for _ in range(9))),
        lambda: through_the_file(b"".join),
    ],
    ids=["chunks", "all", "pieces", "lines"],
)
def test_a_pause_in_a_non_blocking_stdin_is_not_its_end(read, monkeypatch):
    pieces, wait = [b"one\r\n", b"tw", b"o\n"], pipes.wait

    def send_only_when_awaited(descriptor, to_write):
        if pieces:
            writer.write(pieces.pop(0))
        else:
            writer.close()
        wait(descriptor, to_write=to_write)

    monkeypatch.setattr(pipes, "wait", send_only_when_awaited)
    with non_blocking_stdin() as writer:
        assert read() == b"one\r\ntwo\n"


@needs_non_blocking_pipes
def test_a_full_non_blocking_pipe_is_waited_on(monkeypatch):
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    data, received, full, wait = bytes(range(256)) * 1000, [], threading.Event(), pipes.wait

    def read_once_full():
        full.wait()
        with open(reading, "rb") as file:
            received.append(file.read())

    def announce_and_wait(descriptor, to_write):
        full.set()
        wait(descriptor, to_write=to_write)

    monkeypatch.setattr(pipes, "wait", announce_and_wait)
    reader = threading.Thread(target=read_once_full, daemon=True)
    reader.start()
    streams.write_all(writing, data)
    os.close(writing)
    assert full.is_set()
    reader.join()
    assert received == [data]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["replay", ROOT / "examples/game.sgf"], 0, b"game.sgf"),
        (["stress", "maxkill", "--timeout", "60", "--", sys.executable, "-c", ""], 1, b"seed"),
    ],
)
def test_progress_does_not_take_the_null_device_for_a_terminal(arguments, status, words):
    result = subprocess.run(
        [*PONNUKI, *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    assert result.returncode == status
    assert words in result.stdout


def on_a_terminal(command, columns=80, **variables):
    """The bytes that a terminal gets from a command's stdout and stderr."""
    import fcntl
    import struct
    import termios

    screen, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    shown = b""
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=os.environ | variables):
        os.close(terminal)
        with open(screen, "rb", buffering=0) as file, contextlib.suppress(OSError):
            while chunk := file.read(4096):  # Linux ends this with EIO
                shown += chunk
    return shown


def lines_left_on_screen(shown):
    lines = []
    for line in shown.decode().split("\n"):
        visible = ""
        for part in line.split("\r"):
            visible = part + visible[len(part) :]
        lines.append(visible.rstrip())
    return lines


@posix_only
def test_progress_fits_the_terminal_and_leaves_no_trace(tmp_path):
    for name in ["\x1b[2J柯.sgf", "b.sgf"]:
        (tmp_path / name).write_bytes(RECORD)
    command = [*PONNUKI, "replay", tmp_path]
    shown = on_a_terminal(command, columns=20, PYTHONIOENCODING="utf-8")
    status = shown.split(b"\r")[1]
    assert status.startswith(b"1 games")
    assert len(status) == 19
    piped = subprocess.run(command, capture_output=True)
    assert piped.stderr == b""
    assert lines_left_on_screen(shown) == lines_left_on_screen(piped.stdout)


@posix_only
@pytest.mark.parametrize("columns", [0, 80])
def test_progress_is_plain_text_and_makes_way_for_an_error(columns):
    code = """if True:
        from ponnuki.cli.io.progress import Progress
        with Progress("games", 5) as progress:
            progress.advance("\\x1b[2J", 2)
            progress.report(ValueError("bad"))
    """
    shown = on_a_terminal([sys.executable, "-c", code], columns)
    assert b"2/5" in shown
    assert b"\\x1b[2J" in shown
    assert lines_left_on_screen(shown) == ["ponnuki: bad", ""]


@posix_only
@pytest.mark.parametrize("encoding", ["utf-8", "iso8859-2"])
def test_a_terminal_gets_its_own_encoding_and_a_pipe_gets_utf8(tmp_path, encoding):
    (tmp_path / "a.sgf").write_bytes(RECORD)
    command, setting = [*PONNUKI, "replay", tmp_path], {"PYTHONIOENCODING": encoding}
    assert NAMES.encode(encoding, "backslashreplace") in on_a_terminal(command, **setting)
    assert NAMES.encode() in subprocess.check_output(command, env=os.environ | setting)


# Runs a command on this process's console, and prints what the console then shows.
READ_THE_CONSOLE = """
import ctypes, msvcrt, subprocess, sys
with open("CONOUT$", "wb", buffering=0) as console:
    subprocess.run(sys.argv[1:], stdout=console, stderr=console)
    text, count = ctypes.create_unicode_buffer(2001), ctypes.c_ulong()
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(console.fileno()))
    ctypes.windll.kernel32.ReadConsoleOutputCharacterW(handle, text, 2000, 0, ctypes.byref(count))
sys.stdout.buffer.write(text.value.encode())
"""


@pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")
def test_a_windows_console_shows_any_name(tmp_path):
    (tmp_path / "a.sgf").write_bytes(RECORD)
    result = subprocess.run(
        [sys.executable, "-c", READ_THE_CONSOLE, *PONNUKI, "replay", "a.sgf", f"{NAMES}.sgf"],
        cwd=tmp_path,
        capture_output=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
        timeout=120,
    )
    shown = result.stdout.decode()
    assert shown.count(NAMES) == 2, result
    assert f"ponnuki: {NAMES}.sgf" in shown
