"""Save each position of an archive's 19x19 games, with the move that was played from it.

Usage: python training_arrays.py GAMES OUT.npz
"""

import sys

import numpy

from ponnuki import IllegalMoveError, sgf

arrays = {"stones": [], "liberties": [], "legal": [], "color": [], "point": []}
for game in sgf.iter_games(sys.argv[1], on_error=lambda error: print(error, file=sys.stderr)):
    if game.shape != (19, 19) or game.warnings or not game.moves:
        continue
    try:
        arrays["legal"].append(game.legal_masks(rules=game.rules or "japanese")[:-1])
    except IllegalMoveError as error:
        print(f"{game.source}: {error}", file=sys.stderr)
        continue
    arrays["stones"].append(game.positions()[:-1])
    arrays["liberties"].append(game.liberty_counts()[:-1])
    arrays["color"].append([color for color, _ in game.moves])
    arrays["point"].append([point or (-1, -1) for _, point in game.moves])

if not arrays["stones"]:
    sys.exit("there is no usable 19x19 game")
numpy.savez(sys.argv[2], **{name: numpy.concatenate(parts) for name, parts in arrays.items()})
