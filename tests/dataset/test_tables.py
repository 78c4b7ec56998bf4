import io
import os
import sys

import pytest

from ponnuki import InputError, dataset, sgf

from support import corpus, corpus_cases, linux_only

FULL = (
    "(;SZ[5:4]PB[王]PW[Bo]BR[P9段]WR[3k]DT[2018/5/2]EV[Cup]RU[JP]KM[650]RE[W+2.5]AB[ba][ab]"
    ";W[aa]B[dd];W[])"
)


def test_unique_keeps_the_first_of_each_opening():
    games = sgf.loads("(;B[aa];W[cd])(;)(;B[sa];W[pc];B[])(;)(;B[aa];W[cd];B[ee])(;B[bb])")
    assert [game.number for game in dataset.unique(games)] == [1, 2, 4, 5, 6]
    assert [game.number for game in dataset.unique(games, moves=2)] == [1, 2, 4, 6]


def test_by_default_the_first_hundred_moves_decide():
    opening = ";B[aa]" + ";W[];B[]" * 49
    games = sgf.loads(f"({opening};W[bb];B[cc])({opening};W[bb])({opening};W[bc])")
    assert [game.number for game in dataset.unique(games)] == [1, 3]
    assert len(list(dataset.unique(games, moves=None))) == 3


def test_bad_arguments_are_refused_at_the_call():
    for games in ["games.zip", 3, sgf.loads("(;)")[0]]:
        with pytest.raises(TypeError):
            dataset.unique(games)
    with pytest.raises(InputError, match="moves"):
        dataset.unique([], moves=-1)
    with pytest.raises(TypeError, match="item 2 of `games` is str"):
        list(dataset.unique([*sgf.loads("(;)"), "(;)"]))


def test_a_missing_extra_gets_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ImportError, match="pip install pyarrow"):
        dataset.table([])


def test_the_columns_keep_their_names_types_and_order():
    pytest.importorskip("pyarrow")
    file = io.BytesIO(f"(;){FULL}".encode())
    file.name = "a.sgf"
    games = sgf.load(file)
    table = dataset.table(games)
    bare, full = table.to_pylist()
    expected = {
        "source": "a.sgf",
        "game": 2,
        "rows": 4,
        "cols": 5,
        "black": "王",
        "white": "Bo",
        "black_rank": "9p",
        "white_rank": "3k",
        "date": "2018-05-02",
        "event": "Cup",
        "rules": "japanese",
        "komi": 6.5,
        "handicap": 2,
        "result": "W+2.5",
        "winner": "white",
        "margin": 2.5,
        "moves": 3,
        "black_removed": 0,
        "white_removed": 1,
        "fingerprint": games[1].fingerprint(100),
        "warnings": "line 1: played two moves of one node in their order",
    }
    assert list(full.items()) == list(expected.items())
    types = {str: "string", int: "int64", float: "double"}
    assert list(map(str, table.schema.types)) == [types[type(one)] for one in expected.values()]
    assert list(bare.values()).count(None) == 12
    assert dataset.table([]).schema == table.schema


@linux_only
def test_a_file_name_that_is_no_text(tmp_path):
    pytest.importorskip("pyarrow")
    (tmp_path / os.fsdecode(b"\xff.sgf")).write_text("(;)")
    assert dataset.table(sgf.iter_games(tmp_path))["source"][0].as_py().endswith("\\udcff.sgf")


def test_real_records():
    pytest.importorskip("pyarrow")
    rows = dataset.table(sgf.iter_games(corpus("sgf"))).to_pylist()
    assert {
        (row["source"], row["game"]): (row["moves"], [row["black_removed"], row["white_removed"]])
        for row in rows
    } == {
        (str(corpus("sgf") / case["file"]), number): (game["moves"], game["removed"])
        for case in corpus_cases("sgf/expected.jsonl")
        for number, game in enumerate(case["games"], 1)
    }
