"""The table of a collection, beside only reading its games."""

import os
import shutil
import subprocess
import sys
import zipfile
from functools import partial
from pathlib import Path

from ponnuki import dataset, sgf

from harness import LAUNCHER, SCRATCH, best, cpu_seconds, process, require, table, wall_seconds

COPIES = 400


def real_records() -> list[bytes]:
    """Those of the usual size that hold one game."""
    paths = sorted(Path(os.environ["PONNUKI_CORPUS"]).rglob("*.sgf"))
    records = [path.read_bytes() for path in paths if 1000 <= path.stat().st_size <= 4000]
    return [data for data in records if len(sgf.loads(data)) == 1]


def zipped(records: list[bytes], copies: int) -> Path:
    path = SCRATCH / f"collection-{copies}.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, data in enumerate(records * copies):
            archive.writestr(f"{number}.sgf", data)
    return path


def in_python(records: list[bytes]) -> None:
    path, count = zipped(records, 20), 20 * len(records)
    shutil.unpack_archive(path, folder := SCRATCH / "collection")
    rows = []
    for name, source in {"A folder": folder, "A zip": path}.items():
        require(len(dataset.table(sgf.iter_games(source))) == count, "the number of rows")
        actions = {
            "read": lambda source=source: sum(1 for _ in sgf.iter_games(source)),
            "table": lambda source=source: dataset.table(sgf.iter_games(source)),
        }
        times = best({key: partial(cpu_seconds, action) for key, action in actions.items()}, 7)
        each = [f"{seconds / count * 1e6:.0f}" for seconds in times.values()]
        rows.append([name, *each, f"{times['table'] / times['read']:.2f}"])
    table("dataset.table, µs a game", ["Source", "iter_games", "With the table", "Ratio"], rows)


def table_seconds(path: Path, jobs: int) -> float:
    command = [LAUNCHER, "table", path, "-o", SCRATCH / f"jobs-{jobs}.parquet", f"--jobs={jobs}"]
    return wall_seconds(partial(subprocess.run, command, stderr=subprocess.DEVNULL, check=True))


def peak_megabytes(records: list[bytes], copies: int) -> float:
    """Of a run over many files of one copy each, which unlike a zip have no directory."""
    path = SCRATCH / "one-copy.sgfs"
    path.write_bytes(b"\n".join(records))
    script = (
        f"exec {LAUNCHER} table -o {SCRATCH / 'peak.parquet'} {f'{path} ' * copies} 2>/dev/null"
    )
    return process([shutil.which("sh"), "-c", script], path)[1]


def run() -> None:
    if not os.environ.get("PONNUKI_CORPUS"):
        print("\nThe table's benchmark needs PONNUKI_CORPUS.", file=sys.stderr)
        return
    records = real_records()
    in_python(records)
    path = zipped(records, COPIES)
    times = best({jobs: partial(table_seconds, path, jobs) for jobs in (1, 2)}, 2)
    outputs = {(SCRATCH / f"jobs-{jobs}.parquet").read_bytes() for jobs in times}
    require(len(outputs) == 1, "the bytes of two jobs")
    row = [f"{COPIES * len(records):,}", *(f"{one:.2f}" for one in times.values())]
    head = ["Games in a zip", "One job, s", "Two jobs", "Speed-up"]
    table("ponnuki table, by the clock", head, [[*row, f"{times[1] / times[2]:.2f}"]])
    peaks = [[f"{n * len(records):,}", f"{peak_megabytes(records, n):.0f}"] for n in (250, 2500)]
    table("ponnuki table, peak memory", ["Games", "MB"], peaks)
