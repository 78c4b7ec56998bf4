"""The whole `ponnuki captures` process, beside the whole yardstick process."""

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


def measure(name: str, path: Path, expected: bytes) -> list[str]:
    _, peak, output = process([LAUNCHER, "captures"], path)
    require(output == expected, name)
    commands = {
        "ours": ([LAUNCHER, "captures"], path),
        "python": ([sys.executable, "-c", "pass"], path),
        "yardstick": ([SCRATCH / "yardstick"], SCRATCH / "uniform.in"),
    }
    times = best({key: lambda run=run: process(*run)[0] for key, run in commands.items()}, 15)
    net = times["ours"] - times["python"]
    return [
        name,
        *(f"{1e3 * seconds:.1f}" for seconds in (times["ours"], net, times["yardstick"])),
        f"{net / times['yardstick']:.2f}",
        f"{peak:.0f}",
    ]


def run() -> None:
    ko = [(0, 1), (0, 2), (1, 0), (1, 1), (8, 8), *[(0, 0), (0, 1)] * (MOVES // 2)][:MOVES]
    games = {"uniform": game()} | {kind: game(kind) for kind in CAPTURES.kinds} | {"endless ko": ko}
    paths = {name: input_file(name, [moves]) for name, moves in games.items()}
    rows = [measure(name, path, yardstick(path)) for name, path in paths.items()]
    text, path = paths["uniform"].read_text(), SCRATCH / "saved.in"
    for name, data in {
        "CRLF": text.replace("\n", "\r\n").encode(),
        "one line": text.replace("\n", " ").encode(),
        "UTF-16": text.replace("\n", "\r\n").encode("utf-16"),
    }.items():
        path.write_bytes(data)
        rows.append(measure(f"uniform, {name}", path, yardstick(paths["uniform"])))
    head = ["500,000 moves", "Process, ms", "Less Python's start", "Yardstick on uniform", "Ratio"]
    table("Judge mode (target: ratio 1.3, 25 MB)", [*head, "Peak MB"], rows)
