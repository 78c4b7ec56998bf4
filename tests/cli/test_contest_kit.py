import os
import signal
import subprocess
import sys
import time

import pytest

from support import PONNUKI, ROOT, SAMPLE_REMOVED, assert_refused, linux_only, pairs_text, run

SAMPLE = ROOT / "examples/captures.in"
RIGHT = pairs_text(SAMPLE_REMOVED)


def test_a_fresh_seed_is_shown_and_reproduces_the_input():
    first = run("gen", "captures", "--size", 50)
    again = run("gen", "captures", "--size", 50, "--seed", int(first.stderr.split()[1]))
    assert (again.stdout, again.stderr) == (first.stdout, b"")
    assert first.stdout.count(b"\n") == 51


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("gen captures --kind nested", "choose from snake"),
        ("gen maxkill --size 20", "2 to 19"),
        ("gen captures --size 0", "1 to 500000"),
        ("gen captures --seed -1", "whole number"),
        ("gen captures --kattis", "--suite"),
        ("validate captures missing.in", "missing.in"),
        ("check captures - -", "stdin"),
        ("stress captures", "after '--'"),
        ("stress captures python x.py", "after '--'"),
        ("stress captures --seconds nan -- true", "seconds"),
        ("stress captures --save missing/x.in -- true", "folder"),
        ("stress captures -- ./no-such-program", "cannot start"),
        ("export go", "invalid choice"),
    ],
)
def test_bad_usage(arguments, words):
    assert_refused(run(*arguments.split()), words)


def test_a_suite_never_overwrites_unasked(tmp_path):
    mine = tmp_path / "002-sample.ans"
    mine.write_text("mine")
    command = ["gen", "maxkill", "--suite", tmp_path, "--kattis", "--seed", 1]
    assert_refused(run(*command), "002-sample.ans", "--force")
    assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], "mine")
    assert run(*command, "--force").returncode == 0
    inputs = sorted(tmp_path.glob("*.in"))
    answers = run("maxkill", stdin=b"".join(path.read_bytes() for path in inputs)).stdout
    assert answers == b"".join(path.with_suffix(".ans").read_bytes() for path in inputs)
    assert len(inputs) > 50
    assert run("gen", "maxkill", "--suite", tmp_path, "--seed", 2, "--force").returncode == 0
    assert inputs[-1].with_suffix(".ans").read_bytes() == run("maxkill", inputs[-1]).stdout


def test_exit_statuses_of_validate():
    assert run("validate", "captures", SAMPLE).returncode == 0
    assert run("validate", "captures", "--kattis", SAMPLE).returncode == 42
    assert_refused(run("validate", "maxkill", SAMPLE), "line 2", status=1)
    assert_refused(run("validate", "maxkill", "--kattis", stdin="2\n" * 10**6), "line 2", status=43)


@pytest.mark.parametrize(
    ("actual", "status", "verdict"),
    [
        (RIGHT, 0, "ok: 8 answers"),
        (RIGHT.replace("\n", " \r\n").encode("utf-16"), 0, "ok"),
        (RIGHT.replace("3 0", "0 3"), 1, "wrong answer at move 8: expected '3 0', got '0 3'"),
        (RIGHT[:-2], 1, "output too short at move 8"),
        ("", 1, "output too short at move 1"),
        (RIGHT + "0 0\n", 1, "output too long: '0 0' follows the 8 answers"),
        ("0 0\n\x1b[2J 0", 1, "unreadable output at move 2: expected '0 0', got '\\x1b[2J 0'"),
        (b"\x80\x81", 1, "unreadable output at move 1"),
    ],
)
def test_check(actual, status, verdict):
    result = run("check", "captures", SAMPLE, "-", stdin=actual)
    assert (result.returncode, result.stderr) == (status, b"")
    assert result.stdout.decode().startswith(verdict)


def test_check_draws_the_position():
    drawn = run("check", "captures", SAMPLE, "-", stdin="0 0\n" * 8).stdout.decode()
    assert " 1  o  @  ." in drawn
    assert "@ is move 3: Black (x) plays 1 2" in drawn


def test_check_with_many_boards_and_an_expected_file(tmp_path):
    (tmp_path / "in").write_text('["o."] ["o.", "oo"]')
    for name, text in {"right": "1\n3\n", "wrong": "1\n2\n", "short": "1\n"}.items():
        (tmp_path / name).write_text(text)

    def check(*files):
        return run("check", "maxkill", "in", *files, cwd=tmp_path)

    assert b"board 2: expected '3', got '2'" in check("wrong", "right").stdout
    assert b"Black kills 3 stones" in check("wrong", "").stdout
    assert_refused(check("wrong", "wrong"), "warning", "EXPECTED", status=0)
    assert_refused(check("right", "short"), "EXPECTED")


def stress(code, *options):
    return run("stress", "captures", "--seed", 1, *options, "--", sys.executable, "-S", "-c", code)


@pytest.mark.unsanitized
class TestStress:
    def test_a_right_solution_passes_up_to_the_largest_size(self):
        result = run("stress", "captures", "--seconds", 0.5, "--", *PONNUKI, "captures")
        assert result.returncode == 0
        assert b"up to size 500,000\nslowest run: " in result.stdout

    def test_the_example_gets_a_tiny_counter_example(self):
        script = ROOT / "examples/wrong_solution.py"
        report = run("stress", "captures", "--seed", 1, "--", sys.executable, script).stdout
        assert report.startswith(b"wrong answer at move 5")

    def test_a_crash_is_shrunk_and_shows_its_stderr(self):
        report = stress("assert int(input()) < 3, '\\x1b[2Jboom'; print('0 0')").stdout.decode()
        assert report.startswith("crash: exit status 1")
        assert "AssertionError: \\x1b[2Jboom" in report
        assert "input:\n3\n" in report

    def test_a_time_out_is_shrunk(self):
        report = stress("while True: pass", "--timeout", 0.5).stdout.decode()
        assert report.startswith("time-out: still running after 0.5 s")
        assert "input:\n1\n" in report

    def test_endless_output_is_cut_off(self):
        result = stress("import sys\nwhile True: print('0 0 ' * 999); print('!', file=sys.stderr)")
        assert result.stdout.startswith(b"output too long")

    @linux_only
    @pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM])
    def test_descendants_are_ended(self, ending, tmp_path):
        # The pipe reaches its end only when every process that holds it open is gone.
        os.mkfifo(tmp_path / "pipe")
        script = "exec 3>pipe; sleep 600 & echo started >&3" + ("; wait" if ending else "")
        command = [*PONNUKI, "stress", "maxkill", "--", "sh", "-c", script]
        with (
            subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process,
            (tmp_path / "pipe").open() as pipe,
        ):
            assert pipe.readline() == "started\n"
            if ending:
                time.sleep(0.2)
                process.send_signal(ending)
            assert process.wait() == (128 + ending if ending else 1)
            assert set(pipe) <= {"started\n"}
