"""The problems by name. A Problem describes each one once; the tools are written over that."""

from importlib import import_module
from typing import Any

from ponnuki import _judge
from ponnuki.contest.problem import Problem

PROBLEMS: dict[str, Problem[Any]] = {
    name: import_module(f"ponnuki.contest.{name}").PROBLEM for name in _judge.PROBLEMS
}
