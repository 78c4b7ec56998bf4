"""A progress bar on stderr, shown only on a terminal."""

import os
from typing import TYPE_CHECKING, NoReturn

from ponnuki.cli.io import streams
from ponnuki.wording import printable

if TYPE_CHECKING:
    from tqdm import tqdm


class Progress:
    """Counts `unit`, such as "files". The bar appears at the first count, and leaves no trace."""

    def __init__(self, unit: str, total: int | None = None) -> None:
        self._unit, self._total, self._columns = unit, total, _columns()
        self._bar: tqdm[NoReturn] | None = None
        self._is_drawn = False

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *failure: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def advance(self, label: str = "", count: int = 1) -> None:
        """Add to the count, and show `label` beside it."""
        if self._bar is not None:
            self._bar.set_postfix_str(printable(label), refresh=False)
            self._is_drawn |= bool(self._bar.update(count))
        elif self._columns:
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # no thread of its own, which would make a fork unsafe
            self._bar = tqdm(
                total=self._total,
                unit=f" {self._unit}",
                initial=count,
                postfix=printable(label),
                leave=False,
                miniters=1,
                ncols=self._columns - 1,
                nrows=2,  # a terminal that gives no height would hide the bar
            )
            self._is_drawn = True

    def clear(self) -> None:
        """Call before writing anything else to the terminal. A later count draws the bar again."""
        if self._bar is not None and self._is_drawn:
            self._bar.clear()
            self._is_drawn = False

    def report(self, error: BaseException) -> None:
        """Write an error on a line of its own."""
        self.clear()
        streams.report(error)


def _columns() -> int:
    """The terminal's width, or 0 if there is none. On Windows, isatty takes NUL for one."""
    try:
        return os.get_terminal_size(2).columns or 80
    except OSError:
        return 0
