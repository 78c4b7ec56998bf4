"""Read the main lines of SGF game records, and write a board's game as one."""

from ponnuki.sgf.game import Game
from ponnuki.sgf.reader import iter_games, load, loads
from ponnuki.sgf.writer import dumps

__all__ = ["Game", "dumps", "iter_games", "load", "loads"]
