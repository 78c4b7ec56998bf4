"""The contest kit. A Problem describes each problem once; the tools are written over that."""

from typing import Any

from ponnuki.contest.captures import Captures
from ponnuki.contest.maxkill import MaxKill
from ponnuki.contest.problem import Problem

PROBLEMS: dict[str, Problem[Any]] = {problem.name: problem for problem in (Captures(), MaxKill())}
