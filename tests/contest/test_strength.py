"""The suite and stress against wrong solutions."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from ponnuki.contest.registry import PROBLEMS
from ponnuki.contest.suite import plan_suite

from support import run

# With the size that stress must reach. Some need a huge chain or region, or 21 chains.
MISTAKES = [
    ("captures", "suicide-first", 12),
    ("captures", "liberties-not-given-back", 12),
    ("captures", "rows-wrap", 12),
    ("captures", "edge-is-a-liberty", 12),
    ("captures", "ko-rule", 12),
    ("captures", "first-chain-only", 12),
    ("captures", "chain-counted-twice", 12),
    ("captures", "suicide-not-counted", 12),
    ("captures", "mover-first", 12),
    ("captures", "count-in-a-byte", 5000),
    ("captures", "chain-of-350", 1000),
    ("captures", "suicide-of-350", 1000),
    ("maxkill", "one-round", 5),
    ("maxkill", "three-rounds", 5),
    ("maxkill", "any-region-is-an-eye", 5),
    ("maxkill", "shared-eyes-are-false", 5),
    ("maxkill", "single-point-eyes", 5),
    ("maxkill", "rows-wrap", 5),
    ("maxkill", "twenty-rounds", 19),
    ("maxkill", "chain-of-350", 19),
    ("maxkill", "region-of-300", 19),
    ("maxkill", "eye-of-200", 19),
]


def solution(problem, mistake):
    # These are started thousands of times, which an emulated Python would take an hour over.
    python = os.environ.get("PONNUKI_HOST_PYTHON", sys.executable)
    return [python, "-S", str(Path(__file__).with_name("mistakes.py")), problem, mistake]


def is_wrong(problem, mistake, data):
    output = subprocess.run(solution(problem, mistake), input=data, capture_output=True, check=True)
    return output.stdout.split() != PROBLEMS[problem].solve(data).split()


@cache
def suite(name):
    """All but the games of 500,000 moves."""
    cases = plan_suite(PROBLEMS[name], seed=1)
    return [PROBLEMS[name].write(make()) for case, make in cases.items() if "500000" not in case]


@pytest.mark.parametrize(("problem", "mistake", "size"), MISTAKES)
def test_the_suite_fails_it(problem, mistake, size):
    assert any(is_wrong(problem, mistake, data) for data in suite(problem))


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_suite_passes_a_right_solution(problem):
    assert not any(is_wrong(problem, "none", data) for data in suite(problem))


@pytest.mark.unsanitized
@pytest.mark.parametrize(("problem", "mistake", "size"), MISTAKES)
def test_stress_finds_and_shrinks_it(problem, mistake, size, tmp_path):
    saved = tmp_path / "failing.in"
    options = ["--seed", 1, "--save", saved, "--timeout", 60]
    result = run("stress", problem, *options, "--", *solution(problem, mistake))
    assert result.returncode == 1, result.stderr
    assert result.stdout.startswith(b"wrong answer at ")
    assert run("validate", problem, saved).returncode == 0
    assert is_wrong(problem, mistake, saved.read_bytes())
    assert int(saved.read_text().split()[0]) <= size
