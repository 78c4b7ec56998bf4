"""Run the benchmarks, or those that are named. Each checks its answers and prints its tables.

With --write, the tables also replace those of docs/performance.md.
"""

import importlib
import platform
import sys
import time

import harness

BENCHMARKS = [
    "replay",
    "kill",
    "threads",
    "judge",
    "exports",
    "calls",
    "search",
    "records",
    "planes",
    "batches",
    "tables",
    "scale",
]

if __name__ == "__main__":
    names = [name for name in sys.argv[1:] if name != "--write"] or BENCHMARKS
    if not set(names) <= set(BENCHMARKS):
        sys.exit(f"choose from: {' '.join(BENCHMARKS)}")
    harness.prepare()
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in names:
        start = time.perf_counter()
        importlib.import_module(name).run()
        print(f"\n({name} took {time.perf_counter() - start:.0f} s)")
