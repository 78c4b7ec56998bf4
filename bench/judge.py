"""The whole `ponnuki captures` process, beside the whole yardstick process on the same moves."""

import sys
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


def measure(name: str, path: Path, plain: Path) -> list[str]:
    """`plain` is the same input, in a form that the yardstick can read."""
    _, peak, output = process([LAUNCHER, "captures"], path)
    require(output == yardstick(plain), name)
    commands = {
        "ours": ([LAUNCHER, "captures"], path),
        "python": ([sys.executable, "-c", "pass"], path),
        "yardstick": ([SCRATCH / "yardstick"], plain),
    }
    times = best({key: lambda run=run: process(*run)[0] for key, run in commands.items()}, 25)
    net = times["ours"] - times["python"]
    return [
        name,
        *(f"{1e3 * seconds:.1f}" for seconds in times.values()),
        f"{times['ours'] / times['yardstick']:.2f}",
        f"{net / times['yardstick']:.2f}",
        f"{peak:.0f}",
    ]


def run() -> None:
    ko = [(0, 1), (0, 2), (1, 0), (1, 1), (8, 8), *[(0, 0), (0, 1)] * (MOVES // 2)][:MOVES]
    games = {"uniform": game()} | {kind: game(kind) for kind in CAPTURES.kinds} | {"endless ko": ko}
    paths = {name: input_file(name, [moves]) for name, moves in games.items()}
    rows = [measure(name, path, path) for name, path in paths.items()]
    text, path = paths["uniform"].read_text(), SCRATCH / "saved.in"
    for name, data in {
        "CRLF": text.replace("\n", "\r\n").encode(),
        "one line": text.replace("\n", " ").encode(),
        "UTF-16": text.replace("\n", "\r\n").encode("utf-16"),
    }.items():
        path.write_bytes(data)
        rows.append(
            measure(f"uniform, {name}", path, paths["uniform"] if name == "UTF-16" else path)
        )
    head = ["500,000 moves", "Process, ms", "python -c pass", "Yardstick", "Ratio"]
    table("Judge mode", [*head, "Less Python's start", "Peak MB"], rows)
