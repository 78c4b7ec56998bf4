"""Read the main lines of SGF game records."""

from ponnuki.sgf.game import Game
from ponnuki.sgf.reader import load, loads

__all__ = ["Game", "load", "loads"]
