"""Records for the tests: short ones read, and random ones written."""

import io
import random

from ponnuki import BLACK, WHITE, sgf

import oracle
from support import COLOR, random_position

TWO_MOVES = [(BLACK, (0, 0)), (WHITE, (1, 1))]


def only(record, **options):
    (game,) = sgf.loads(record, **options)
    return game


def read_on(record):
    """Each game's number of moves, or its error."""
    results = []
    for game in sgf.iter_games(io.BytesIO(record.encode()), on_error=results.append):
        results.append(len(game.moves))
    return results


def random_record(rng, shape, length, rules, root=""):
    """SGF with a handicap, passes, setup between moves, and sides that move twice.

    Return it, the oracle's game at each position, and the moves as (color, point or None).
    """
    game, text, states, moves = None, f"(;SZ[{shape[1]}:{shape[0]}]{root}", [], []
    while True:
        if game is None or rng.random() < 0.02:
            rows = random_position(rng, *shape, (2, 1, 1) if game else (5, 1, 0))
            turn = rng.choice("xo")
            if game is None or (rows, turn) != game.history[-1]:
                game = oracle.Game(rows, rules, turn)
            text += ";" * bool(moves) + _setup_node(rows, turn)
        states.append(game.copy())
        if len(moves) == length:
            return text + ")", states, moves
        color = oracle.OTHER[game.turn] if rng.random() < 0.1 else game.turn
        legal = [point for point in oracle.points(game.rows) if not game.refusal(point, color)]
        point = rng.choice(legal) if legal and rng.random() > 0.05 else None
        game.play(point, color)
        moves.append((COLOR[color], point))
        text += f";{'B' if color == 'x' else 'W'}[{_sgf_point(point) if point else ''}]"


def small_record(seed, rules="contest"):
    """One of 40 moves on a board so small that captures and repetitions are common."""
    rng = random.Random(seed)
    return random_record(rng, (rng.randint(2, 4), rng.randint(2, 5)), 40, rules)


def _setup_node(rows, turn):
    node = "PL[B]" if turn == "x" else "PL[W]"
    for name, symbol in {"AE": ".", "AB": "x", "AW": "o"}.items():
        if points := oracle.holding(rows, symbol):
            node += name + "".join(f"[{_sgf_point(point)}]" for point in points)
    return node


def _sgf_point(point):
    return f"{97 + point[1]:c}{97 + point[0]:c}"
