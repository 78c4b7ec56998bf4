"""Many games to a table or to arrays. Each call takes an iterable of sgf.Game."""

from ponnuki.dataset.batching import batches
from ponnuki.dataset.games import unique
from ponnuki.dataset.tables import table

__all__ = ["batches", "table", "unique"]
