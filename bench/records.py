"""sgf.loads and captures(), beside sgfmill's parse and replay of the same records."""

import os
from collections.abc import Iterable
from pathlib import Path

from sgfmill import sgf as mill
from sgfmill import sgf_moves

from ponnuki import sgf

from harness import Point, best, cpu_seconds, legal_games, require, table


def record(moves: Iterable[Point]) -> bytes:
    nodes = (f";{'BW'[n % 2]}[{97 + col:c}{97 + row:c}]" for n, (row, col) in enumerate(moves))
    return f"(;FF[4]GM[1]SZ[19]KM[6.5]PB[Black]PW[White]{''.join(nodes)})".encode()


def with_sgfmill(data: bytes) -> object:
    board, plays = sgf_moves.get_setup_and_moves(mill.Sgf_game.from_bytes(data))
    for color, point in plays:
        if point:
            board.play(*point, color)
    return board


def both_read(data: bytes) -> bool:
    """Keep single games that sgfmill accepts, and check that the boards agree."""
    try:
        board, (game,) = with_sgfmill(data), sgf.loads(data)
    except ValueError:
        return False
    symbol = {None: ".", "b": "x", "w": "o"}
    return game.board().rows() == ["".join(map(symbol.get, row)) for row in board.board[::-1]]


def measure(name: str, records: list[bytes]) -> list[str]:
    readers = {"ours": lambda data: sgf.loads(data)[0].captures(), "sgfmill": with_sgfmill}
    times = best(
        {
            key: lambda read=read: cpu_seconds(lambda: [bool(read(data)) for data in records])
            for key, read in readers.items()
        },
        7,
    )
    each = [f"{seconds / len(records) * 1e6:,.0f}" for seconds in times.values()]
    return [f"{len(records)} {name}", *each, f"{times['sgfmill'] / times['ours']:.0f}"]


def run() -> None:
    generated = [record(moves[:250]) for moves in legal_games()[:200]]
    require(all(map(both_read, generated)), "generated records")
    rows = [measure("generated", generated)]
    if corpus := os.environ.get("PONNUKI_CORPUS"):
        real = [path.read_bytes() for path in sorted(Path(corpus).rglob("*.sgf"))]
        rows.append(measure(f"real, of {len(real)}", list(filter(both_read, real))))
    head = ["Records", "ponnuki, µs each", "sgfmill", "Times sgfmill"]
    table("SGF (target: 30 times sgfmill)", head, rows)
