"""Print a CSV table of the stones that each game of an archive lost.

Usage: python capture_table.py GAMES > table.csv
"""

import csv
import sys

from ponnuki import sgf

sys.stdout.reconfigure(encoding="utf-8", newline="")
table = csv.writer(sys.stdout)
table.writerow(["source", "black", "white", "moves", "black_removed", "white_removed"])
for game in sgf.iter_games(sys.argv[1], on_error=lambda error: print(error, file=sys.stderr)):
    players = game.info.get("PB"), game.info.get("PW")
    removed = [sum(pair[side] for pair in game.captures()) for side in (0, 1)]
    table.writerow([game.source, *players, len(game.moves), *removed])
