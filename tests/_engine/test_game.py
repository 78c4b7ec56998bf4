import copy
import pickle

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from ponnuki import BLACK, WHITE, Board, IllegalMoveError

import oracle
from support import COLOR, check_invariants, random_game

RULES = ["contest", "japanese", "chinese", "tromp-taylor"]
KO = ".xo./xo../..../...."
CYCLE = ".x.o./xoo../...../...../....."
CYCLE_MOVES = [(0, 2, BLACK), (0, 0, WHITE), (0, 1, BLACK)]


def attempt(board, move):
    if move is None:
        return board.pass_turn()
    legal = board.is_legal(*move)
    try:
        removed = board.play(*move)
    except IllegalMoveError as error:
        assert not legal
        return error.reason
    assert legal
    return removed


@pytest.mark.parametrize(
    ("start", "rules", "moves", "results"),
    [
        ("o.o./xxo./oo../....", "japanese", [(0, 1, BLACK), (0, 0, WHITE)], [(0, 1), (3, 0)]),
        (KO, "japanese", [(0, 0, WHITE), (0, 1, BLACK)], [(1, 0), "ko"]),
        (KO, "contest", [(0, 0, WHITE), (0, 1, BLACK)], [(1, 0), (0, 1)]),
        (KO, "japanese", [(0, 0, WHITE), None, (0, 1, WHITE)], [(1, 0), None, (0, 0)]),
        (KO, "japanese", [(0, 0, WHITE), (0, 1, WHITE)], [(1, 0), (0, 0)]),
        (KO, "japanese", [(0, 0, WHITE), None, None, (0, 1)], [(1, 0), None, None, (0, 1)]),
        (KO, "chinese", [(0, 0, WHITE), None, None, (0, 1)], [(1, 0), None, None, "ko"]),
        ("ox./.../...", "japanese", [(1, 0), (0, 0)], [(0, 1), "suicide"]),
        ("ox./.../...", "contest", [(1, 0), (0, 0)], [(0, 1), (0, 1)]),
        ("ox./.../...", "tromp-taylor", [(1, 0), (0, 0)], [(0, 1), "suicide"]),
        ("o.x/xx./...", "japanese", [(0, 1, WHITE)], ["suicide"]),
        ("o.x/xx./...", "chinese", [(0, 1, WHITE)], ["suicide"]),
        ("o.x/xx./...", "tromp-taylor", [(0, 1, WHITE)], [(0, 2)]),
        ("o.x/xx./...", "contest", [(0, 1, WHITE)], [(0, 2)]),
        (CYCLE, "japanese", CYCLE_MOVES, [(0, 0), (2, 0), (0, 1)]),
        (CYCLE, "chinese", CYCLE_MOVES, [(0, 0), (2, 0), "ko"]),
    ],
)
def test_cases_that_other_programs_got_wrong(start, rules, moves, results):
    board = Board.from_rows(start, rules=rules)
    assert [attempt(board, move) for move in moves] == results


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("shape", [(2, 2), (3, 3), (2, 6)])
def test_legal_moves_all_through_a_long_game_and_back(rules, shape):
    game, moves, removed = random_game(7, 400, shape, rules)
    board = Board(shape, rules=rules)
    assert board.replay(moves) == removed
    for _ in moves:
        assert board.legal_moves() == list(filter(game.allows, oracle.points(game.rows)))
        board.undo()
        game.history.pop()


class BoardBesideOracle(RuleBasedStateMachine):
    def __init__(self, rules):
        super().__init__()
        self.rule_set = rules

    @initialize(start=st.sampled_from(["../..", ".../...", ".xo./xo../....", CYCLE[:17], "...."]))
    def start(self, start):
        self.board = Board.from_rows(start, rules=self.rule_set)
        self.game = oracle.Game(start.split("/"), self.rule_set)

    @rule(choices=st.lists(st.integers(0, 60), max_size=6), color=st.sampled_from([None, "x", "o"]))
    def play(self, choices, color):
        for choice in choices:
            points = [*oracle.holding(self.game.rows, ".") * 3, (0, 0), (0, 5)]
            point = points[choice % len(points)]
            try:
                expected = self.game.play(point, color)
            except oracle.Refused as refusal:
                expected = refusal.args[0]
            assert attempt(self.board, (*point, COLOR.get(color))) == expected

    @rule(moves=st.lists(st.none() | st.tuples(st.integers(0, 2), st.integers(0, 3)), max_size=4))
    def replay(self, moves):
        before = list(self.game.history)
        try:
            expected = [self.game.play(move) for move in moves]
        except oracle.Refused:
            with pytest.raises(IllegalMoveError) as caught:
                self.board.replay(moves)
            assert caught.value.move_number == len(self.game.history)
            self.game.history = before
        else:
            assert self.board.replay(moves) == expected

    @rule()
    def pass_turn(self):
        self.board.pass_turn()
        self.game.play(None)

    @precondition(lambda self: len(self.game.history) > 1)
    @rule()
    def undo(self):
        self.board.undo()
        self.game.history.pop()

    @rule(how=st.sampled_from([copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]))
    def go_on_with_a_copy(self, how):
        original, self.board = self.board, how(self.board)
        assert self.board == original
        original.pass_turn()

    @invariant()
    def agrees(self):
        rows = self.game.rows
        assert (tuple(self.board.rows()), self.board.turn) == (rows, COLOR[self.game.turn])
        assert self.board.legal_moves() == list(filter(self.game.allows, oracle.points(rows)))
        for point in oracle.holding(rows, "xo"):
            assert self.board.chain(*point) == oracle.chain(rows, point)
            assert self.board.liberties(*point) == oracle.liberties(rows, oracle.chain(rows, point))
        check_invariants(self.board)


@pytest.mark.parametrize("rules", RULES)
def test_state_machine(rules):
    run_state_machine_as_test(
        lambda: BoardBesideOracle(rules), settings=settings(max_examples=50, stateful_step_count=40)
    )
