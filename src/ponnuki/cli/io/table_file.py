"""The file that `table` writes, a batch of rows at a time."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from ponnuki.cli.io import streams
from ponnuki.cli.io.outputs import Output
from ponnuki.dataset.tables import arrow, schema
from ponnuki.errors import PonnukiError
from ponnuki.sgf import iter_games
from ponnuki.wording import printable


class TableFile:
    """Parquet if its name ends so, and otherwise CSV. It is checked before the work starts."""

    def __init__(self, path: str, sources: Iterable[str]) -> None:
        self._output, self._target = Output(path, sources), os.path.realpath(path)
        self._is_parquet = path.lower().endswith(".parquet")
        names = [] if self._output.is_stream else [path, self._target]
        if not all(name.lower().endswith((".csv", ".parquet")) for name in names):
            raise PonnukiError(f"{path}: the name of the table must end in .csv or .parquet")
        if self._output.is_stream and self._is_parquet:
            raise PonnukiError(f"{path}: Parquet is written only to a regular file")
        if not self._output.is_stream and os.path.isfile(path) and _holds_games(path):
            raise PonnukiError(f"{path}: the file holds game records, so it is not replaced")
        try:
            arrow()
        except ImportError as error:
            raise PonnukiError(str(error)) from None

    def write(self, batches: Iterator[Any], before_output: Callable[[], None]) -> None:
        if self._output.is_stream:
            for data in _as_csv(batches):
                before_output()
                self._output.save(_for_terminal(data) if os.isatty(1) else data)
            return
        first = next(batches, None)
        if first is None and os.path.exists(self._target):  # as after a mistyped source
            before_output()
            streams.note(f"ponnuki: no game was read, so {printable(self._output.path)} is kept")
            return
        batches = chain([] if first is None else [first], batches)
        with streams.errors_from(self._output.path), self._draft() as file:
            if self._is_parquet:
                _write_parquet(batches, file)
            else:
                file.writelines(_as_csv(batches))

    @contextmanager
    def _draft(self) -> Iterator[BinaryIO]:
        """A file that takes the target's place only once it is whole."""
        with TemporaryDirectory(prefix=".ponnuki-", dir=os.path.dirname(self._target)) as folder:
            draft = os.path.join(folder, "draft")
            with open(draft, "wb") as file:
                yield file
            if os.path.exists(self._target):
                shutil.copymode(self._target, draft)
            os.replace(draft, self._target)


def _holds_games(path: str) -> bool:
    """Whatever its name, it may be read through a link. A table of ours may quote some SGF."""
    with open(path, "rb") as file:
        if file.read(12).startswith((b"PAR1", b"source,game,")):
            return False
    return any(iter_games(path, on_error=lambda error: None))


def _write_parquet(batches: Iterable[Any], file: BinaryIO) -> None:
    from pyarrow import parquet

    with parquet.ParquetWriter(file, schema()) as writer:
        for batch in batches:
            writer.write_batch(batch)


def _as_csv(batches: Iterable[Any]) -> Iterator[bytes]:
    from pyarrow import csv

    yield ",".join(schema().names).encode() + b"\n"
    for batch in batches:
        sink = arrow().BufferOutputStream()
        cells = arrow().record_batch(list(map(_csv_column, batch.columns)), batch.schema.names)
        csv.write_csv(cells, sink, csv.WriteOptions(include_header=False))
        yield sink.getvalue().to_pybytes()


def _csv_column(column: Any) -> Any:
    from pyarrow import compute

    if column.type == "string":  # after an apostrophe, a spreadsheet sees no formula
        return compute.replace_substring_regex(column, r"^([=+\-@\t\r])", r"'\1")
    if column.type == "double":  # Arrow writes 7.0 as 7, and readers then expect integers
        is_finer = compute.any(compute.not_equal(column, compute.round(column, 2))).as_py()
        return column.cast(arrow().decimal128(12, 6 if is_finer else 2))
    return column


def _for_terminal(data: bytes) -> bytes:
    return "\n".join(map(printable, data.decode().split("\n"))).encode()
