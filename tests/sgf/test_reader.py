import json
import pickle

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sgfmill import sgf as sgfmill

from ponnuki import BLACK, WHITE, IllegalMoveError, InputError, PonnukiError, sgf

from support import corpus, corpus_cases, random_game

TWO_MOVES = [(BLACK, (0, 0)), (WHITE, (1, 1))]


def only(record):
    (game,) = sgf.loads(record)
    return game


@pytest.mark.parametrize(
    "record",
    [
        "(;SZ[9];B[aa];W[bb])",
        "(;SZ[9]B[aa];W[bb])",
        "(SZ[9];B[aa];W[bb])",
        ";SZ[9];B[aa](;W[bb])(;W[cc]))",
        ";(;SZ[9]B[aa];W[bb])(;W[cc]))",
        "GM[1]SZ[9];B[aa](;W[bb])(;W[cc]))",
        "Posted (today); enjoy (;-) [1]\n;SZ[9];B[aa](;W[bb])(;W[cc]))",
        "(;SZ[9](;B[aa](;W[bb])(;W[zz]))(;B[dd]C[)(;B[ee\\]]))",
        "(;GaMe[1]SiZe[9];Black[aa];White[bb])",
        "\ufeff (\r\n ; SZ [ 9 ] ;\tB [aa] ; W[\nbb] )\r\n\x1a",
        "(;SZ[9]\\r\\n;B[aa]\\r\\n;W[bb]\\r\\n)",
        "(;SZ[9];b[aa];w[bb]))",
        "(;SZ[9]KM[six]HA[]TM[?]PL[]AB[]LB[zz:]MULTIGOGM[0]X1[];B[aa]BL[-];W[bb];)",
        "(;SZ[9]C[\\\\];B[aa]C[;W[cc\\]];W[bb])",
        "(;SZ[9]C[Ann [3d]: hi :)\nBo [2k]: (hello)];B[aa];W[bb])",
        "(;SZ[9];B[aa];W[bb]C[end])\nSee note [1] (and more).",
        "(;;SZ[9];B[aa];W[bb])",
        "(;\xa0C[x]SZ[9](;B[aa];W\xa0[bb])(;B[bb]))",
        "(SZ [9];B[aa];W[bb])",
        "B[aa]SZ[9](;W[bb])(;W[cc]))",
        "Game (Lee[9p] v Ke), in which B[aa] is odd:\n(;SZ[9];B[aa];W[bb])\nW[bb] is too.",
        "(;SZ[9]C[hi],;b[aa];w[bb])",
        "(;SZ[9]PB[foo\\];B[aa];W[bb])",
        "(;SZ[9]PB[foo;B[aa];W[bb])",
        "\x1b[1m(;SZ[9]C[pasted from a terminal]\x1b[0m\n;B[aa];W[bb])",
        "(;SZ[9];B[aa]C[try ;W[cc](;W[bb])(;W[cc]);)",
    ],
)
def test_spellings_of_one_game(record):
    for data in [record, record.encode(), record.encode("utf-16"), record.encode("utf-32")]:
        game = only(data)
        assert (game.shape, game.moves) == ((9, 9), TWO_MOVES)


def test_passes_and_two_moves_by_one_color():
    game = only("(;SZ[9];B[tt];W[];W[aa];W[ba])")
    assert game.moves == [(BLACK, None), (WHITE, None), (WHITE, (0, 0)), (WHITE, (0, 1))]
    assert game.captures() == [(0, 0)] * 4


def test_nesting_as_ogs_writes_it():
    assert len(only("(;SZ[9]" + "(;B[](;W[]" * 550 + ")" * 1101).moves) == 1100


def test_a_collection_and_a_size_of_columns_by_rows():
    games = sgf.loads("(;SZ[5:2];B[eb])\nnext:\n(;);GM[1]SZ[3])")
    assert [game.shape for game in games] == [(2, 5), (19, 19), (3, 3)]
    assert games[0].board().rows() == [".....", "....x"]


def test_compressed_setup_and_a_size_that_comes_after_it():
    rows = only("(;AB[aa:bc]AW[ee:de]SZ[5])").board().rows()
    assert rows == ["xx...", "xx...", "xx...", ".....", "...oo"]


def test_setup_in_a_root_without_its_bracket_and_semicolon():
    assert only("CA[UTF-8]AB[aa]SZ[2](;W[bb])(;W[ba]))").board().rows() == ["x.", ".o"]


def test_handicap_stones_in_the_second_node():
    start = only("(;SZ[9];AB[cc][gg];W[ee])").board(0)
    assert (start[2, 2], start[6, 6], start.turn) == (BLACK, BLACK, WHITE)


@pytest.mark.parametrize(
    ("record", "turn"),
    [("(;)", BLACK), ("(;HA[2])", WHITE), ("(;PL[W])", WHITE), ("(;B[aa];PL[1])", BLACK)],
)
def test_the_side_to_move(record, turn):
    assert only(record).board().turn == turn


def test_setup_in_the_middle_and_at_the_end():
    game = only("(;SZ[4:1];B[aa];W[aa]AE[aa]AB[ca];B[ba];AW[aa]AE[ba])")
    boards = [game.board(move) for move in range(4)]
    assert [board.rows()[0] for board in boards] == ["....", "..x.", "o.x.", "o.x."]
    assert game.captures() == [(0, 0), (0, 0), (0, 1)]
    assert game.positions().dtype == numpy.uint8
    assert game.positions().tolist() == [numpy.asarray(board).tolist() for board in boards]
    for move in [-1, 4]:
        with pytest.raises(InputError, match="0 to 3 moves"):
            game.board(move)


def test_suicide_and_ko_are_played_as_recorded():
    game = only("(;SZ[4]AB[ba][ab]AW[ca][bb];W[aa];B[ba];W[aa];W[cd];W[dc];B[dd])")
    assert game.captures() == [(1, 0), (0, 1), (1, 0), (0, 0), (0, 0), (1, 0)]


@pytest.mark.parametrize(
    ("encoding", "label", "name"),
    [
        ("cp932", "Shift_JIS", "\u8868"),  # ends in '\'
        ("cp932", "SJIS", "\u30be"),  # ends in ']'
        ("cp932", "Shift_JIS", "\u30b2\u30fc\u30e0\u30be"),  # holds a '['
        ("cp932", "Windows-31J", "\uff76\u8868\u30be \u8868"),
        ("big5", "Big5", "\u672c\u56e0\u574a\u529f"),
        ("gbk", "GB2312", "\u91d1\u661e"),
        ("gbk", "GBK", "\u67ef\u6d01"),
        ("euc_kr", "EUC-KR", "\uc774\uc138\ub3cc"),
        ("iso2022_jp", "ISO-2022-JP", "\u672c\u56e0\u574a\u30dd"),
        ("latin-1", "ISO-8859-1", "Ren\xe9"),
        ("cp1251", "Windows-1251", "\u0418\u043b\u044c\u044f"),
        ("utf-8", "UTF-8", "\u8868"),
    ],
)
@pytest.mark.parametrize(
    "text",
    [
        "{}",
        "[{}\\]",
        "{} [3d\\]: ({})",
        "{}\\\\",
        "{}\\];W[cc\\]",
        "([{}\\]) and [{}\\] too",
        "({}) {}",
    ],
)
def test_no_character_eats_a_move(encoding, label, name, text):
    value = text.format(name, name)
    for root in [f"CA[{label}]PB[{value}]", f"PB[{value}]PW[{value}]CA[{label}]", f"PB[{value}]"]:
        game = only(f"(;{root};B[aa]C[{value}];W[bb]C[{value}])".encode(encoding))
        assert game.moves == TWO_MOVES
        if "CA[" in root:
            assert game.info["PB"] == value.replace("\\]", "]").replace("\\\\", "\\")


@pytest.mark.parametrize(
    "root",
    [
        b"CA[Shift_JIS]PB[\x95\\\\]",  # escaped byte by byte
        b"CA[Big5]PB[\xa6\\]\xa7{]",
        b"CA[Shift_JIS]PB[\x95]",  # cut in the middle of a character
        b"CA[UTF-8]PB[\xe8\x80]",
        b"CA[UTF-8]PB[\x95\\]",
        b"CA[GBK]PB[\xe6\x9f\xaf]",
        b"CA[ISO-8859-1]PB[\x95\\]",
        b"PB[\xe8\x80]\\r\\nPW[\xe8\x80]\\r\\n",
        b"CA[iso2022_jp_2]PB[\x1b$B;3\x1b(B\x1b.J\x1bNa]",
        *[b"CA[%s]PB[\xe9]" % name for name in [b"?", b"hex", b"idna", b"UTF-16", b"\0", b""]],
    ],
)
def test_damaged_names_lose_no_move(root):
    game = only(b"(;" + root + b";B[aa];W[bb])")
    assert game.moves == TWO_MOVES
    assert game.info["PB"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (b"Ren\xe9", "Ren\xe9"),
        ("\u30bd\u30d1\u30eb".encode("cp932"), "\u30bd\u30d1\u30eb"),
        (b"\xe7\x8e\x8b\xe5?\x87", "\u738b\ufffd?\ufffd"),
    ],
)
def test_names_without_a_declared_encoding(name, text):
    assert only(b"(;PB[" + name + b"])").info == {"PB": text}


def test_info_follows_the_rules_for_text():
    info = only("(;PlayerBlack[a\\:b\r\nc\td]C[one\\\r\nline\r\ntwo]AB[aa][bb];PW[later])").info
    assert info == {"PB": "a:b c d", "C": "oneline\ntwo", "AB": "aa,bb"}


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("", "no SGF game"),
        ("(" * 1000, "no SGF game"),
        ("(;SZ[9];B[aa];W[b", "game 1: line 1: the file is cut short"),
        ("(;)\r\n(;B[aa]\r(;W[bb])", "game 2: line 3: the file is cut short"),
        ("(;C[never closed\\])", "cut short"),
        ("(;SZ[21];B[aa])", "limit is 1 to 19"),
        ("(;SZ[0])", "limit is 1 to 19"),
        ("(;SZ[big])", "not a number"),
        ("(;GM[2])", "another game than Go"),
        ("(;\n;B[a1])", "line 2: move 1: 'a1' is not a point"),
        ("(;B[aa][bb])", "more than one point"),
        ("(;B[aa];Wbb];B[cc])", "closes nothing"),
        ("(;B[aa]);W[bb])", "nodes follow"),
        ("(;B[aa]);C[x];W[bb])", "nodes follow"),
        ("(;B[aa])W[bb])", "nodes follow"),
        ("(;B[aa](;W[bb]);W[cc];B[dd])", "moves follow a variation"),
        ("(;B[aa]();W[bb])", "moves follow a variation"),
        ("(;B[aa](;W[bb]))(;W[dd]))", "variation would be read as a game"),
        ("(;AB[aa],[bb])", "'bb' belongs to no property"),
        ("(;black[aa])", "belongs to no property"),
        ("(;SZ[9]AB[jj])", r"\(9, 9\) is off the 9x9 board"),
        ("(;AB[aa:zz])", "off the board"),
        ("(;\nAB[aa]AW[ab][ba])", "line 2: after the setup, the black chain .* no liberty"),
        pytest.param("(" + ";AE[aa];B[]" * 100_001, "set up over 100,000 times", id="setups"),
        pytest.param("(;" * 100_001, "nested more than 100,000", id="deep"),
    ],
)
def test_bad_records(record, message):
    with pytest.raises(InputError, match=message):
        sgf.loads(record)


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ("(;SZ[9];B[aa];W[aa])", "occupied"),
        ("(;SZ[9];B[aa];AB[bb];W[bb])", "occupied"),
        ("(;SZ[9];B[aa];W[jj])", "off-board"),
        ("(;SZ[9];B[aa];W[zz])", "off-board"),
    ],
)
def test_bad_moves_name_file_game_and_move(record, reason, tmp_path):
    (tmp_path / "bad.sgf").write_text("(;)" + record)
    with pytest.raises(
        IllegalMoveError, match=r"bad\.sgf: game 2: move 2: .*(aa|bb|jj|zz)"
    ) as caught:
        sgf.load(tmp_path / "bad.sgf")
    assert (caught.value.reason, caught.value.move_number) == (reason, 2)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.sgf").open("wb") as file:
        file.truncate((128 << 20) + 1)
    with pytest.raises(InputError, match="128 MiB"):
        sgf.load(tmp_path / "huge.sgf")


def test_games_pickle():
    game = only("(;PB[Black]AB[cc];B[aa];W[bb])")
    twin = pickle.loads(pickle.dumps(game))
    assert (twin.info, twin.moves, twin.board()) == (game.info, game.moves, game.board())


@pytest.mark.parametrize("side", [2, 5, 9, 19])
def test_records_written_by_sgfmill(side):
    played, moves, removed = random_game(side, 300, (side, side))
    record = sgfmill.Sgf_game(side)
    record.root.set("PB", "a]b\\")
    for number, (row, col) in enumerate(moves):
        parent = record.get_last_node()
        node = parent.new_child()
        node.set_move("bw"[number % 2], (side - 1 - row, col))
        node.set("C", "(;B[aa]\\" * (number % 3))
        if number % 7 == 0:
            parent.new_child().set_move("b", (0, 0))
    game = only(record.serialise())
    assert (game.info["PB"], game.captures()) == ("a]b\\", removed)
    assert [point for _, point in game.moves] == moves
    expected = [[[".xo".index(c) for c in row] for row in rows] for rows, _ in played.history]
    assert game.positions().tolist() == expected


def test_real_records():
    for case in corpus_cases("sgf/expected.jsonl"):
        found = [
            {
                "moves": len(game.moves),
                "removed": [sum(pair[side] for pair in game.captures()) for side in (0, 1)],
                "board": game.board().rows(),
            }
            for game in sgf.load(corpus("sgf") / case["file"])
        ]
        assert found == case["games"], case["file"]


PIECES = rb"(|)|;|(;|[|]|\|B[aa]|W[ba]|AB[aa:bb]|AE[aa]|SZ[2]|C[|CA[gbk]|PL[W]| ".split(b"|")


@given(st.lists(st.sampled_from([*PIECES, b"\x95", b"\n"])).map(b"".join))
def test_any_input_gives_games_or_a_one_line_error(data):
    try:
        games = sgf.loads(b"(;" + data + b")")
    except PonnukiError as error:
        assert str(error).isprintable()
    else:
        for game in games:
            assert len(game.positions()) == len(game.captures()) + 1
            assert json.dumps(game.info)
