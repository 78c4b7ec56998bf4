"""Expands wildcards in file names on Windows, whose shells leave that to the program."""

import glob
import os
import sys
from collections.abc import Iterable


def expand(paths: Iterable[str]) -> list[str]:
    """Replace each pattern by its matches, in order of name. A pattern with none is kept."""
    if sys.platform != "win32":
        return list(paths)
    return [match for path in paths for match in _matches(path)]


def _matches(pattern: str) -> list[str]:
    # Only * and ? are wildcards there. Brackets are common in the names of game records.
    drive, rest = os.path.splitdrive(pattern)
    if "*" not in rest and "?" not in rest:
        return [pattern]
    return sorted(glob.glob(drive + rest.replace("[", "[[]"))) or [pattern]
