"""Many games to a table or to arrays. Each call takes an iterable of sgf.Game."""

from ponnuki.dataset.batching import batches

__all__ = ["batches"]
