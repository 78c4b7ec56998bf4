import errno
import os
import stat
import subprocess
from xml.etree import ElementTree

import pytest

from ponnuki import PonnukiError
from ponnuki.cli.io.outputs import Output

from support import PONNUKI, assert_refused, linux_only, posix_only, run

BOARD = b"o.\noo\n"


@pytest.fixture
def board(tmp_path):
    path = tmp_path / "board.in"
    path.write_bytes(BOARD)
    return path


def shell(script, folder):
    """Run a shell script in which "$@" is ponnuki."""
    command = ["sh", "-c", script, "sh", *PONNUKI]
    return subprocess.run(command, cwd=folder, capture_output=True, timeout=120)


def test_plan_and_svg(tmp_path):
    picture = tmp_path / "plan.svg"
    result = run("maxkill", "--plan", "--svg", picture, stdin='["o.", "oo"] [".o."]')
    assert result.stdout.decode().startswith("3\n  A B\n2 # 1\n1 # #\nBlack kills 3 stones in 1")
    assert len(ElementTree.parse(picture).findall("{*}g")) == 2


def test_svg_is_not_written_after_an_error(tmp_path):
    picture = tmp_path / "plan.svg"
    assert_refused(run("maxkill", "--svg", picture, stdin='["o."] ?'), "unknown character")
    assert_refused(run("maxkill", "--svg", picture, stdin='["o."]' * 101), "up to 100")
    assert not picture.exists()


def test_svg_spares_the_input_by_name_and_on_stdin(board):
    assert_refused(run("maxkill", board, "--svg", board), "would overwrite")
    with board.open("rb") as file:
        command = [*PONNUKI, "maxkill", "--svg", board]
        result = subprocess.run(command, stdin=file, capture_output=True)
    assert_refused(result, "would overwrite <stdin>")
    assert (result.stdout, board.read_bytes()) == (b"", BOARD)


@pytest.mark.parametrize(
    "old",
    [
        b"",
        b'<svg xmlns="http://www.w3.org/2000/svg"/>',
        b'\xef\xbb\xbf<?xml version="1.0"?>\r\n<!-- <a> -->\r\n<!DOCTYPE svg>\r\n<svg/>',
        '<s:svg xmlns:s="http://www.w3.org/2000/svg"/>'.encode("utf-16"),
    ],
)
def test_svg_replaces_an_empty_file_or_an_svg(tmp_path, old):
    (tmp_path / "out").write_bytes(old)
    assert run("maxkill", "--svg", tmp_path / "out", stdin=BOARD).returncode == 0
    assert len(ElementTree.parse(tmp_path / "out").findall("{*}g")) == 1


@pytest.mark.parametrize("old", [BOARD, b"<html><svg/></html>", b"print('<svg>')", b"<!-- <svg>"])
def test_svg_replaces_nothing_else(tmp_path, old):
    (tmp_path / "out.svg").write_bytes(old)
    result = run("maxkill", "--svg", tmp_path / "out.svg", stdin=BOARD)
    assert_refused(result, "out.svg", "not an SVG")
    assert (result.stdout, (tmp_path / "out.svg").read_bytes()) == (b"", old)


def test_svg_to_stdout_and_to_a_device():
    assert run("maxkill", "--svg", "-", stdin=BOARD).stdout.startswith(b"3\n<svg")
    result = run("maxkill", "--svg", os.devnull, stdin=BOARD)
    assert (result.returncode, result.stdout) == (0, b"3\n")


@pytest.mark.parametrize("name", ["missing/out", "board.in/out", ".", "new/", "x" * 300])
def test_a_target_that_cannot_be_written_is_refused_first(board, name):
    with pytest.raises(PonnukiError, match="cannot be written"):
        Output(f"{board.parent}/{name}", [])
    assert os.listdir(board.parent) == ["board.in"]


def test_a_source_is_known_under_any_name_and_before_it_exists(board):
    os.link(board, board.with_name("link"))
    for target, source in [("link", "board.in"), ("./board.in", "board.in"), ("./new", "new")]:
        with pytest.raises(PonnukiError, match="would overwrite"):
            Output(f"{board.parent}/{target}", ["", "x" * 5000, str(board.with_name(source))])


def test_each_save_replaces_the_last(tmp_path):
    output = Output(str(tmp_path / "out"), [str(tmp_path / "other"), "-"])
    assert os.listdir(tmp_path) == []
    for data in [b"one\r\n", b"a longer one\n", b"\x1a\n", b""]:
        output.save(data)
        assert (tmp_path / "out").read_bytes() == data


@posix_only
def test_saving_keeps_the_mode_and_links(board):
    hard, soft, dangling = map(board.with_name, ["hard", "soft", "dangling"])
    board.chmod(0o640)
    os.link(board, hard)
    soft.symlink_to("board.in")
    dangling.symlink_to("new")
    for link in [soft, dangling]:
        Output(str(link), []).save(b"saved")
        assert link.is_symlink()
    assert hard.read_bytes() == board.with_name("new").read_bytes() == b"saved"
    assert stat.S_IMODE(board.stat().st_mode) == 0o640


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
@pytest.mark.parametrize("name", ["board.in", "new"])
@pytest.mark.parametrize(("size", "room"), [(4, 0), (4, 2), (9, 2), (9, 5)])
def test_a_failed_save_changes_nothing(board, monkeypatch, failure, name, size, room):
    output, write, calls = Output(str(board.with_name(name)), []), os.write, iter(range(99))

    def write_a_byte(descriptor, data):
        if next(calls) == room:
            raise failure
        return write(descriptor, data[:1])

    with monkeypatch.context() as patch, pytest.raises(type(failure)):
        patch.setattr(os, "write", write_a_byte)
        output.save(b"#" * size)
    assert (os.listdir(board.parent), board.read_bytes()) == (["board.in"], BOARD)


@linux_only
def test_the_answer_is_printed_though_saving_fails(board):
    result = run("maxkill", board, "--svg", "/dev/full")
    assert_refused(result, "/dev/full: No space")
    assert result.stdout == b"3\n"


@posix_only
def test_the_old_picture_outlives_a_limit_on_file_size(board):
    board.with_name("old.svg").write_bytes(b"<svg/>")
    result = shell('ulimit -f 1 && "$@" maxkill board.in --svg old.svg', board.parent)
    assert_refused(result, "old.svg: File too large")
    assert (result.stdout, board.with_name("old.svg").read_bytes()) == (b"3\n", b"<svg/>")


@posix_only
@pytest.mark.parametrize("target", ["/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/7 7>>log"])
def test_a_log_is_appended_to(board, target):
    board.with_name("log").write_bytes(b"earlier\n")
    assert shell(f'"$@" maxkill board.in --svg {target}', board.parent).returncode == 0
    log = board.with_name("log").read_bytes()
    assert log.startswith(b"earlier\n")
    assert log.endswith(b"</svg>\n")


@posix_only
def test_a_named_pipe_gets_every_save(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    output = Output(str(tmp_path / "pipe"), [])
    with subprocess.Popen(["cat", tmp_path / "pipe"], stdout=subprocess.PIPE) as reader:
        for line in [b"one\n", b"two\n"]:
            output.save(line)
            assert reader.stdout.readline() == line
        del output
    assert (tmp_path / "pipe").is_fifo()


@posix_only
def test_dev_stdout_is_known_by_name_where_stat_does_not_tell(capfd, monkeypatch, tmp_path):
    """On macOS, it has a device number of its own, and cannot be opened again to be read."""

    def as_on_macos(file, *, stat=os.stat, **options):
        found = stat(file, **options)
        is_other = isinstance(file, str) and file.endswith(("stdout", "/fd/1"))
        return os.stat_result((*found[:2], found.st_dev + is_other, *found[3:]))

    (tmp_path / "my-stdout").symlink_to("/dev/stdout")
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", as_on_macos)
        for name in ["/dev/stdout", str(tmp_path / "my-stdout")]:
            Output(name, []).save(b"saved ")
        with pytest.raises(PonnukiError, match="would overwrite"):
            Output("-", ["/dev/fd/1"])
    assert capfd.readouterr().out == "saved saved "
