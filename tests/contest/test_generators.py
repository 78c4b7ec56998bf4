import hashlib

import pytest

from ponnuki import Board, count_captures
from ponnuki._core.life import count_rounds
from ponnuki.contest.registry import PROBLEMS
from ponnuki.contest.validator import validate

import oracle

KINDS = [(name, kind) for name, problem in PROBLEMS.items() for kind in problem.kinds]


@pytest.mark.parametrize(("name", "kind"), KINDS)
@pytest.mark.unsanitized
def test_every_kind_is_valid_at_any_size(name, kind):
    problem = PROBLEMS[name]
    sizes = [1, 2, 3, 7, 40, *[1600] * 10] if name == "captures" else [*problem.sizes, *[2] * 9]
    for seed, size in enumerate(sizes):
        data = problem.write(problem.generate(kind, size, seed))
        validate(problem, data)
        assert int(data.split()[0]) == size


@pytest.mark.parametrize(
    ("name", "size", "digest"),
    [("captures", 2000, "47b14dbdb5b8ba67"), ("maxkill", 11, "524b67fc49572ad8")],
)
def test_a_seed_gives_the_same_bytes_everywhere(name, size, digest):
    problem = PROBLEMS[name]
    data = b"".join(problem.write(problem.generate(kind, size, 7)) for kind in problem.kinds)
    assert hashlib.sha256(data).hexdigest()[:16] == digest


def events(kind, size=200):
    """For each move of some games: the mover's stones lost, and the chain lost on each side."""
    for seed in range(5):
        board = Board()
        for number, move in enumerate(PROBLEMS["captures"].generate(kind, size, seed)):
            near = [board.chain(*point) for point in oracle.neighbours(board.rows(), move)]
            lost = board.play(*move)[number % 2]
            yield lost, [chain for chain in near if chain and not lost and not board[min(chain)]]


@pytest.mark.parametrize(
    ("kind", "is_wanted"),
    [
        ("ko", lambda lost, taken: [len(chain) for chain in taken] == [1]),
        ("suicide", lambda lost, taken: lost > 1),
        ("multiple", lambda lost, taken: len(set(taken)) > 1),
        ("shared", lambda lost, taken: len(set(taken)) < len(taken)),
        ("corner", lambda lost, taken: bool(taken)),
    ],
)
@pytest.mark.unsanitized
def test_kinds_are_rich_in_what_they_name(kind, is_wanted):
    count, usual = (sum(is_wanted(*event) for event in events(name)) for name in (kind, "uniform"))
    assert count >= 10 + 3 * usual


@pytest.mark.parametrize("seed", range(4))
def test_giant_captures_and_snakes(seed):
    captures = PROBLEMS["captures"]
    moves = [(row + 1, col + 1) for row, col in captures.generate("giant", 800, seed)]
    assert max(map(sum, count_captures(moves))) > 300
    board = Board()
    assert set(board.replay(captures.generate("snake", 1000, seed))[400:]) == {(1, 0), (0, 1)}
    assert max(len(board.chain(*point)) for point in oracle.points(board.rows())) > 180


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.unsanitized
def test_long_chain_reactions(seed):
    (rows,) = PROBLEMS["maxkill"].generate("reaction", 19, seed)
    assert count_rounds(rows)[0] >= 15
