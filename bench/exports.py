"""The exported captures solutions on every kind of game."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from ponnuki.contest.solutions import captures

from harness import CAPTURES, SCRATCH, game, input_file, process, require, table, yardstick


def commands() -> dict[str, list[str | Path]]:
    script, program = Path(captures.__file__), SCRATCH / "captures-export"
    found: dict[str, list[str | Path]] = {"CPython": [sys.executable, script]}
    if pypy := shutil.which("pypy3"):
        found["PyPy"] = [pypy, script]
    if compiler := shutil.which(os.environ.get("CXX", "c++")):
        source = script.with_suffix(".cpp")
        subprocess.run([compiler, "-std=c++17", "-O2", source, "-o", program], check=True)
        found["C++, -O2"] = [program]
    return found


def run() -> None:
    rows = []
    for name, command in commands().items():
        results = []
        for kind in CAPTURES.kinds:
            path = input_file(kind, [game(kind)])
            seconds, peak, output = process(command, path)
            require(output == yardstick(path), f"{kind} on {name}")
            results.append((seconds, kind, peak))
        seconds, kind, peak = max(results)
        rows.append([name, kind, f"{seconds:.2f}", f"{peak:.0f}"])
    head = ["Run with", "Slowest kind", "Seconds", "Peak MB"]
    table("The exported captures solutions", head, rows)
