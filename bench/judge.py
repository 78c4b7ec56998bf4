"""The whole `ponnuki captures` process, beside the whole yardstick process on the same moves."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import (
    CAPTURES,
    LAUNCHER,
    MOVES,
    SCRATCH,
    best,
    game,
    input_file,
    process,
    require,
    table,
    yardstick,
)


def cpu_time(command: list[str | Path], path: Path) -> Callable[[], float]:
    return lambda: process(command, path)[0]


def measure(inputs: dict[str, tuple[Path, Path]]) -> Iterator[list[str]]:
    """Each input comes with the same moves in a form that the yardstick can read."""
    measures = {"python": cpu_time([sys.executable, "-c", "pass"], inputs["uniform"][0])}
    for name, (path, plain) in inputs.items():
        measures[name] = cpu_time([LAUNCHER, "captures"], path)
        measures[f"yardstick on {name}"] = cpu_time([SCRATCH / "yardstick"], plain)
    times = best(measures, 20)
    for name, (path, plain) in inputs.items():
        _, peak, output = process([LAUNCHER, "captures"], path)
        require(output == yardstick(plain), name)
        ours, python, theirs = times[name], times["python"], times[f"yardstick on {name}"]
        milliseconds = [f"{1e3 * seconds:.1f}" for seconds in (ours, python, theirs)]
        ratios = [f"{ours / theirs:.2f}", f"{(ours - python) / theirs:.2f}"]
        yield [name, *milliseconds, *ratios, f"{peak:.0f}"]


def run() -> None:
    ko = [(0, 1), (0, 2), (1, 0), (1, 1), (8, 8), *[(0, 0), (0, 1)] * (MOVES // 2)][:MOVES]
    games = {"uniform": game()} | {kind: game(kind) for kind in CAPTURES.kinds} | {"endless ko": ko}
    paths = {name: input_file(name, [moves]) for name, moves in games.items()}
    inputs = {name: (path, path) for name, path in paths.items()}
    text = paths["uniform"].read_text()
    for name, data in {
        "CRLF": text.replace("\n", "\r\n").encode(),
        "one line": text.replace("\n", " ").encode(),
        "UTF-16": text.replace("\n", "\r\n").encode("utf-16"),
    }.items():
        path = SCRATCH / f"{name}.in"
        path.write_bytes(data)
        inputs[f"uniform, {name}"] = path, paths["uniform"] if name == "UTF-16" else path
    head = ["500,000 moves", "Process, ms", "python -c pass", "Yardstick", "Ratio"]
    table("Judge mode", [*head, "Less Python's start", "Peak MB"], measure(inputs))
