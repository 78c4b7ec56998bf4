"""Run the benchmarks, or those that are named. Each checks its answers and prints a table."""

import importlib
import platform
import sys

import harness

BENCHMARKS = [
    "judge",
    "kill",
    "replay",
    "calls",
    "search",
    "planes",
    "records",
    "tables",
    "scale",
    "exports",
]

if __name__ == "__main__":
    names = sys.argv[1:] or BENCHMARKS
    if not set(names) <= set(BENCHMARKS):
        sys.exit(f"choose from: {' '.join(BENCHMARKS)}")
    harness.prepare()
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in names:
        importlib.import_module(name).run()
