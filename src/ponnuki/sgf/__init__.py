"""Read the main lines of SGF game records, and write a game or a board as one."""

from ponnuki.sgf.facts import Result
from ponnuki.sgf.game import Game
from ponnuki.sgf.reader import iter_games, load, loads
from ponnuki.sgf.writer import dumps

__all__ = ["Game", "Result", "dumps", "iter_games", "load", "loads"]
