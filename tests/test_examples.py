import csv
import shutil
import subprocess
import sys

import pytest

from ponnuki import sgf

from support import ROOT


def run_example(name, *arguments):
    command = [sys.executable, ROOT / "examples" / name, *arguments]
    result = subprocess.run(command, input=b"", capture_output=True, timeout=120, check=True)
    return result.stdout.decode().splitlines(), result.stderr.decode().splitlines()


@pytest.fixture
def archive(tmp_path):
    """A game with a capture, one with a bad move, and one with a suicide."""
    (tmp_path / "games").mkdir()
    record = "(;PB[王, 9p];B[ba];W[aa];B[ab];W[])(;B[zz])(;AB[ba][ab];W[aa])"
    (tmp_path / "games/a.sgf").write_text(record, "utf-8")
    return shutil.make_archive(str(tmp_path / "games"), "zip", tmp_path / "games")


def test_the_table_of_captures(archive):
    lines, (error,) = run_example("capture_table.py", archive)
    assert list(csv.reader(lines[1:])) == [
        [f"{archive}:a.sgf", "王, 9p", "", "4", "0", "1"],
        [f"{archive}:a.sgf", "", "", "1", "0", "1"],
    ]
    assert "game 2" in error


def test_the_referee(tmp_path):
    lines, _ = run_example("referee.py", tmp_path / "out.sgf")
    (game,) = sgf.load(tmp_path / "out.sgf")
    black, white = game.board(rules=game.rules).area()
    assert [point for _, point in game.moves[-2:]] == [None, None]
    assert black + white > 70
    winner, margin = game.info["RE"].split("+")
    assert float(margin) * (1 if winner == "B" else -1) == black - white - 7.5
    assert lines[-1] == game.info["RE"]
