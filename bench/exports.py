"""The exported captures solution on every kind of game, against the judge's 4 s."""

import shutil
import sys

from ponnuki.contest.solutions import captures

from harness import CAPTURES, game, input_file, process, require, table, yardstick


def run() -> None:
    rows = []
    for name, python in {"CPython": sys.executable, "PyPy": shutil.which("pypy3")}.items():
        if python is None:
            continue
        results = []
        for kind in CAPTURES.kinds:
            path = input_file(kind, [game(kind)])
            seconds, peak, output = process([python, captures.__file__], path)
            require(output == yardstick(path), f"{kind} on {name}")
            results.append((seconds, kind, peak))
        seconds, kind, peak = max(results)
        rows.append([name, kind, f"{seconds:.2f}", f"{peak:.0f}"])
    head = ["Interpreter", "Slowest kind", "Seconds", "Peak MB"]
    table("The exported captures solution (target: 4 s)", head, rows)
