"""A game's boards and arrays, beside the oracle."""

import io

import numpy
import pytest

from ponnuki import RULES, IllegalMoveError, sgf

import oracle
from sgf_support import small_record
from support import COLOR, corpus

KO = "(;SZ[4]AB[ba][ab]AW[ca][bb];W[aa];B[ba];W[aa])"


def facts(game):
    rows = game.rows

    def plane(value):
        return [[value((row, col)) for col in range(len(rows[0]))] for row in range(len(rows))]

    def liberties(point):
        is_stone = rows[point[0]][point[1]] != "."
        return len(oracle.liberties(rows, oracle.chain(rows, point))) if is_stone else 0

    colors = plane(lambda point: ".xo".index(rows[point[0]][point[1]]))
    return colors, plane(liberties), plane(game.allows), COLOR[game.turn]


@pytest.mark.parametrize("rules", RULES)
def test_boards_and_arrays(rules):
    for seed in range(30):
        text, states, _ = small_record(seed, rules)
        expected = [facts(state) for state in states]
        colors, liberties, legal, turns = map(list, zip(*expected, strict=True))
        (game,) = sgf.loads(text)
        masks, counts = game.legal_masks(rules=rules), game.liberty_counts()
        assert (masks.dtype, counts.dtype) == (numpy.bool_, numpy.uint8)
        assert (game.positions().tolist(), counts.tolist()) == (colors, liberties)
        assert masks.tolist() == legal
        boards = [game.board(move, rules=rules) for move in range(len(expected))]
        assert [board.legal_mask().tolist() for board in boards] == legal
        assert [board.turn for board in boards] == turns


def test_a_board_keeps_the_ko():
    (game,) = sgf.loads(KO)
    assert (game.board(1, rules="JP").ko, game.board(1).ko) == ((0, 1), None)


def test_a_forbidden_move_is_numbered_from_the_start_of_the_record():
    (game,) = sgf.loads("(;SZ[4];B[dd];AB[ba][ab]AW[ca][bb];W[aa];B[ba];AB[cc])")
    for call in [game.board, game.legal_masks]:
        with pytest.raises(IllegalMoveError, match=r"move 3: B\[ba\] .* japanese") as caught:
            call(rules="japanese")
        assert (caught.value.reason, caught.value.move_number) == ("ko", 3)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("RU[Japanese]", "japanese"),
        ("RU[Korean]", "japanese"),
        ("RU[NZ]", "new-zealand"),
        ("RU[Tromp/Taylor]", "tromp-taylor"),
        (";RU[AGA]", "aga"),
        ("RU[GOE]", "tromp-taylor"),
        ("RU[stone-scoring]", "japanese"),
        ("RU[Ancient Area]", "japanese"),
        ("RU[ancient_territory]", "japanese"),
        ("RU[koSIMPLEscoreAREAtaxNONEsui1]", None),
        ("", None),
    ],
)
def test_the_rules_that_a_record_names(text, rules):
    assert sgf.loads(f"(;{text})")[0].rules == rules


def test_arrays_of_real_games_agree_with_their_boards():
    games = sgf.load(corpus("sgf/katrain"))
    assert len(games) > 3
    for game in games:
        counts, middle = game.liberty_counts(), len(game.moves) // 2
        for move in [0, middle, len(game.moves)]:
            assert (counts[move] == game.board(move).liberty_counts()).all()


def test_a_forbidden_move_names_the_source_and_the_game():
    file = io.BytesIO(b"(;)" + KO.encode())
    file.name = "ko.sgf"
    game = sgf.load(file)[1]
    for call in [game.board, game.legal_masks]:
        with pytest.raises(IllegalMoveError, match=r"^ko\.sgf: game 2: move 2: B") as caught:
            call(rules="japanese")
        assert caught.value.game == 2
