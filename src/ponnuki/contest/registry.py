"""The problems by name. A Problem describes each one once; the tools are written over that."""

from typing import Any

from ponnuki.contest.captures import Captures
from ponnuki.contest.maxkill import MaxKill
from ponnuki.contest.problem import Problem

PROBLEMS: dict[str, Problem[Any]] = {Captures.name: Captures(), MaxKill.name: MaxKill()}
