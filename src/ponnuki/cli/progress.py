"""A status line on stderr, shown only on a terminal."""

import os
import time

from ponnuki.cli import streams
from ponnuki.wording import printable

_SECONDS_BETWEEN_UPDATES = 0.1


class Progress:
    def __init__(self) -> None:
        self.enabled = _columns() > 0
        self.width = 0
        self.shown_at = float("-inf")

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *failure: object) -> None:
        self.clear()

    def show(self, text: str) -> None:
        if not self.enabled or (
            self.width and time.monotonic() - self.shown_at < _SECONDS_BETWEEN_UPDATES
        ):
            return
        # In ASCII, so that its length is its width.
        line = printable(text).encode("ascii", "replace").decode()[: _columns() - 1]
        streams.note(f"\r{line:{self.width}}", end="")
        self.width, self.shown_at = max(self.width, len(line)), time.monotonic()

    def clear(self) -> None:
        """Call before writing anything else to the terminal."""
        if self.width:
            streams.note(f"\r{'':{self.width}}\r", end="")
            self.width = 0


def _columns() -> int:
    """The terminal's width, or 0 if there is none. On Windows, isatty takes NUL for one."""
    try:
        return os.get_terminal_size(2).columns or 80
    except OSError:
        return 0
