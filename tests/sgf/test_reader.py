import io
import json
import pickle
import signal

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sgfmill import sgf as sgfmill

from ponnuki import BLACK, WHITE, IllegalMoveError, InputError, PonnukiError, sgf
from ponnuki.sgf.scanner import Scanner

from support import corpus, corpus_cases, posix_only, random_game

TWO_MOVES = [(BLACK, (0, 0)), (WHITE, (1, 1))]


def only(record):
    (game,) = sgf.loads(record)
    return game


@pytest.mark.parametrize(
    "record",
    [
        "(;SZ[9];B[aa];W[bb])",
        "(;SZ[9]B[aa];W[bb])",
        "(;SZ[+9];B[aa];W[bb])",
        "(SZ[9];B[aa];W[bb])",
        ";SZ[9];B[aa](;W[bb])(;W[cc]))",
        "GM[1]SZ[9];B[aa](;W[bb])(;W[cc]))",
        "Posted (today); enjoy (;-) [1]\n;SZ[9];B[aa](;W[bb])(;W[cc]))",
        "(;SZ[9](;B[aa](;W[bb])(;W[zz]))(;B[dd]C[)(;B[ee\\]]))",
        "(;GaMe[1]SiZe[9];Black[aa];White[bb])",
        "\ufeff (\r\n ; SZ [ 9 ] ;\tB [aa] ; W[\nbb] )\r\n\x1a",
        "(;SZ[9];B[a\r\na];W[b\nb])",
        "(;SZ[9]\\r\\n;B[aa]\\r\\n;W[bb]\\r\\n)",
        "(;SZ[9];B[aa];W[bb]))",
        "(;SZ[9];B[aa];W[bb]);\n",
        "(;SZ[9];B[aa]()(;W[bb]))",
        "(;SZ[9];B[aa]();W[bb])",
        "(;SZ[9];B[aa](W[bb])(W[cc]))",
        "(;SZ[9]KM[six]HA[]TM[?]PL[]AB[]LB[zz:]MULTIGOGM[0];B[aa]BL[-];W[bb];)",
        "(;SZ[9]C[\\\\];B[aa]C[;W[cc\\]];W[bb])",
        "(;SZ[9];B[aa];W[bb]C[end])\nSee note [1] (and more).",
        "(;SZ[9];B[aa];W[bb]C[x])\nsource :-]",
        "(;\xa0C[x]SZ[9](;B[aa];W\xa0[bb])(;B[bb]))",
        "(SZ [9];B[aa];W[bb])",
        "B[aa]SZ[9](;W[bb])(;W[cc]))",
        "Game (Lee[9p] v Ke), in which B[aa] is odd:\n(;SZ[9];B[aa];W[bb])\nW[bb] is too.",
        "Diagram A[1, with B[aa]\n(;SZ[9];B[aa];W[bb])",
    ],
)
def test_harmless_spellings_of_one_game(record):
    for data in [record, record.encode(), record.encode("utf-16"), record.encode("utf-32")]:
        game = only(data)
        assert (game.shape, game.moves, game.warnings) == ((9, 9), TWO_MOVES, ())


@pytest.mark.parametrize(
    ("record", "warning"),
    [
        (";(;SZ[9]B[aa];W[bb])(;W[cc]))", "line 1: took the size from a node after the root"),
        ("(;\n;SZ[9];B[aa];W[bb])", "line 2: took the size"),
        ("(;SZ[9];B[aa];SZ[13];W[bb])", "ignored a later size, '13'"),
        ("(;SZ[]SZ[9];B[aa];W[bb])", "ignored an empty size"),
        ("(;SZ[9];b[aa];w[bb]))", "small letters"),
        ("(;GM1]SZ[9];B[aa];W[bb])", "skipped 'GM'"),
        ("(;]SZ[9];B[aa];W[bb])", "skipped ']'"),
        ("(;SZ[9]X1[];B[aa];W[bb])", "skipped 'X'"),
        ("(;SZ[9]C[hi],;b[aa];w[bb])", "skipped ','"),
        ("(;SZ[9]C[Ann [3d]: hi :)\nBo [2k]: (hello)];B[aa];W[bb])", "bare ']'"),
        ("(;SZ[9]C[a]b];Comment[x]Black[aa];Name[y]White[bb])", "bare ']'"),
        ("(;SZ[9];B[aa]C[(see [1]) and];W[bb])", "bare ']'"),
        ("(;SZ[9];B[aa];W[bb]C[a [b] c])\nSee [1].", "bare ']'"),
        ("\x1b[1m(;SZ[9]C[pasted from a terminal]\x1b[0m\n;B[aa];W[bb])", "line 1: skipped"),
        ("(;SZ[9];B[aa]C[x][;W[bb])", "skipped '['"),
        ("(;SZ[9];B[aa]BL[1.5][;W[bb])", "skipped '['"),
        ("(;SZ[9\n;B[aa]BL[1.5;W[bb])", "line 2: put back the ']'"),
        ("(;SZ[9];B[aa];[W[bb])", "skipped '['"),
        ("(;SZ[9];B[aa]\r\nW[bb])", "line 2: played two moves of one node"),
        ("(;SZ[9];B[aa];Wcc;W[bb])", "skipped 'Wcc'"),
        ("(;SZ[9];B[aa];WccWL[15];W[bb])", "skipped 'Wcc'"),
        ("(;SZ[9];B[aa]BL[15];Wcc]WL[15];W[bb])", "took '];Wcc' for text"),
        ("(;SZ[9];B[aa]\r\r\0\0\0\0;W[bb])", "line 3: skipped"),
        ("(;SZ[9];B[aa]C[a\0\0\0\0];W[bb])", "zero bytes"),
        ("text\0\0\0\0\n(;SZ[9];B[aa];W[bb])", "zero bytes"),
        ("Bcc]SZ[9];B[aa];W[bb])", "its start may be lost"),
        ("(;GM[6.5]SZ[9];B[aa];W[bb])", "for komi"),
        ("(;SZ[9]HA[2];B[aa];W[bb])", "handicap stones are missing"),
        ("(;SZ[9];B[aa](RN[1]PT[2];B[aa];W[dd](;B[ee]));W[bb])", "skipped a diagram"),
        ("(;SZ[9];B[aa];W[bb](RN[1];B[aa]))", "skipped a diagram"),
        ("(;SZ[9];B[aa](;GM[1];W[bb]))", "seems to be another game"),
        # These are valid, so the specification decides.
        ("(;SZ[9];B[aa]C[try ;W[cc](;W[bb])(;W[cc]);)", "swallowed"),
        ("(;SZ[9];B[aa]N[try ;W[cc];W[bb])", "swallowed"),
        ("(;SZ[9];B[aa]C[oops \\];W[cc];W[bb])", "swallowed"),
        ("(;SZ[9]PB[foo\\];B[cc];B[aa];W[bb])", "swallowed"),
        ("(;SZ[9]PB[foo;B[cc];B[aa];W[bb])", "swallowed"),
        ("(;SZ[9]KM[6.5AB[cc];B[aa];W[bb])", "swallowed"),
        ("(;SZ[9];B[aa]C[it starts (;GM[1];W[bb])", "swallowed the start of another game"),
    ],
)
def test_a_guess_is_a_warning(record, warning):
    game = only(record)
    assert (game.shape, game.moves) == ((9, 9), TWO_MOVES)
    assert warning in game.warnings[0]


def test_a_size_that_has_lost_its_bracket():
    assert only("(;FF[4]SZ9];B[aa])").warnings == ("line 1: took ']SZ9' for text with a bare ']'",)


def test_warnings_are_few_and_of_one_line():
    junk = "".join(f";B[]{number}\x1b\n" for number in range(100))
    warnings = only(f"(;{junk})").warnings
    assert len(warnings) == 21
    assert all(warning.isprintable() for warning in warnings)


def test_sinas_diagrams():
    game = only("(;B[pd];W[dp](RN[1]PT[2];B[pd];W[dp];B[qq]);B[qp])")
    assert ([point for _, point in game.moves], len(game.warnings)) == (
        [(3, 15), (15, 3), (15, 16)],
        1,
    )


@pytest.mark.parametrize("setup", ["AE[bb]AW[bb][cc]", "AW[bb][cc]AE[bb]"])
def test_in_one_node_an_empty_point_wins(setup):
    game = only(f"(;SZ[5]{setup};B[dd];W[bb])")
    assert (len(game.moves), game.board(0).rows()[1:3]) == (2, [".....", "..o.."])
    assert "AE wins" in game.warnings[0]


def test_a_handicap_adds_no_stones():
    game = only("(;HA[2];W[pc];B[dd])")
    assert (set("".join(game.board(0).rows())), len(game.warnings)) == ({"."}, 1)
    assert only("(;HA[2];B[pd];B[dp];W[dd])").warnings == ()
    assert (only("(;HA[none])").board().turn, only("(;HA[none])").warnings) == (BLACK, ())


def test_game_information_in_a_later_node():
    game = only("(;SZ[9];PB[Ann]HA[2]AB[cc][gg])")
    assert (game.info, game.board().turn) == ({"SZ": "9", "PB": "Ann", "HA": "2"}, WHITE)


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
        ("(;GM[1]SZ9];B[aa])", "line 1: a ']' closes nothing"),
        ("(;SZ9];B[aa])", "closes nothing"),
        ("(;GM[chess])", "another game than Go"),
        ("(;B[aa](;W[bb]))(;W[dd]))", "variation would be read as a game"),
        ("(;AB[aa],[bb])", "'bb' belongs to no property"),
        ("(;black[aa])", "belongs to no property"),
        ("(;SZ[9]AB[jj])", "'jj' is off the 9x9 board"),
        ("(;AB[aa:zz])", "off the 19x19 board"),
        ("(;\nAB[aa]AW[ab][ba])", "line 2: after the setup, the black chain .* no liberty"),
        pytest.param("(" + ";PL[B];B[]" * 100_001 + ")", "set up over 100,000 times", id="setups"),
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


def failure(record):
    with pytest.raises(PonnukiError) as caught:
        sgf.loads(record)
    return pickle.loads(pickle.dumps(caught.value))


def test_an_error_carries_the_readable_start():
    cut = failure("(;)(;SZ[9];B[aa];W[bb]")
    assert "the last ')' is missing" in str(cut)
    assert (cut.game, cut.partial.shape, cut.partial.moves) == (2, (9, 9), TWO_MOVES)
    occupied = failure("(;PB[Ann];B[aa];W[bb]\n;B[aa])")
    assert str(occupied) == "game 1: move 3: B[aa] is on an occupied point (line 2)"
    assert (occupied.partial.moves, occupied.partial.info) == (TWO_MOVES, {"PB": "Ann"})
    smothered = failure("(;SZ[2];B[aa];W[bb];AW[ab][ba])").partial
    assert smothered.board().rows() == ["x.", ".o"]
    assert failure("(;SZ[21];B[aa])").partial is None


def test_other_errors_have_no_game():
    for error in [failure(""), InputError("why"), IllegalMoveError("why", "ko", 1)]:
        assert (error.game, error.partial) == (None, None)


def read_on(record):
    """Each game's number of moves, or its error."""
    results = []
    for game in sgf.iter_games(io.BytesIO(record.encode()), on_error=results.append):
        results.append(len(game.moves))
    return results


def test_reading_goes_on_after_bad_games():
    *errors, moves = read_on("(;B[zz])(;SZ[21])(;GM[2])(;B[aa])")
    assert ([error.game for error in errors], moves) == ([1, 2, 3], 1)


@pytest.mark.parametrize(
    "bad",
    [
        "(;GM[1];B[aa];W[bb]",
        "(;GM[1];B[aa];W[b",
        "(;GM[1];B[aa];W",
        "(;GM[1];B[aa]C[cut in a comm",
        "(;GM[1];B[aa](;W[bb])(;W[cc]",
        "(;GM[1];B[aa];Wbb];B[cc])",
        "(;GM[1];B[aa]);W[bb]);B[cc])",
        "(;GM[1];B[aa](;W[bb]);W[cc])",
    ],
)
def test_a_damaged_game_spares_those_after_it(bad):
    good = "\n(;GM[1]FF[4];B[dd];W[pp];B[dp])"
    first, one, second, *rest = read_on(bad + good + bad + good + good)
    assert (first.game, first.line, one, second.game, rest) == (1, 1, 3, 3, [3, 3])
    assert first.partial.moves[0] == (BLACK, (0, 0))


PLAYERS_IN_EACH_VARIATION = "(;FF[4](;B[aa];PB[a]PW[b]W[bb])(;PB[c]PW[d];B[cc]))"


def test_each_variation_may_name_its_players():
    game = only(PLAYERS_IN_EACH_VARIATION)
    assert (game.moves, game.info["PB"], game.warnings) == (TWO_MOVES, "a", ())


@pytest.mark.parametrize("valid", [PLAYERS_IN_EACH_VARIATION, "(;FF[4];B[aa]C[see (;GM[1];W[bb])"])
@pytest.mark.parametrize("count", [1, 300])
def test_cut_off_games_do_not_make_a_later_valid_one_look_cut(valid, count):
    *errors, first, second = read_on("(;FF[4];B[aa]\n" * count + f"(;FF[4];B[aa])\n{valid}")
    assert (len(errors), first, second) == (count, 1, 2)


def test_a_stray_bracket_in_the_root():
    (game,) = sgf.iter_games(io.BytesIO(b"(;AB[aa](SZ[9];B[bb])"), on_error=id)
    assert "may be a stray one" in game.warnings[0]
    assert "start may be lost" in sgf.loads("(;SZ[9]HA)[0]\nPB[Ann];B[bb])")[1].warnings[0]


@pytest.mark.parametrize(
    ("game", "count"),
    [
        (b"GM[1];B[aa])\n", 1),
        (b"B[aa]SZ[9])", 1),
        (b"(;GM[1];B[aa]\n", 0),
        (b"(;C[\x95\\];B[aa]C[\x95\\])", 1),
        (b"(;B[aa]XY []z)", 1),
    ],
)
def test_many_odd_games(game, count):
    """Each of these makes a parse look to the end of the file, unless that is remembered."""
    errors = []
    games = sgf.iter_games(io.BytesIO(game * 10_000), on_error=lambda error: errors.append(None))
    assert (sum(len(game.moves) for game in games), len(errors)) == (
        10_000 * count,
        10_000 * (1 - count),
    )


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"\\HS\r\n\\[GAMEBLACKNAME=Ann (3D)\\]\r\n\\HE\r\n\\GS\r\nSTO 0 2 1 15 3\r\n", "GIB"),
        (b"Rated game\r\n19\r\nAnn 3D\r\nBo 3D\r\n2\r\nPMABBQEEQ\r\nPMACWEQQE\r\n", "NGF"),
        (b"[Header]\r\nSize=19\r\n[Data]\r\nPD,B1,1,0\r\n", "UGF"),
        (b"Rar!\x1a\x07\0(;B[aa])", "RAR"),
    ],
)
def test_other_formats_are_named(data, name):
    assert name in str(failure(data))
    assert name in str(failure(data.decode()))


def test_the_limit_on_games(monkeypatch):
    monkeypatch.setattr(sgf.reader, "_MOST_GAMES", 3)
    assert len(sgf.loads("(;)" * 3)) == 3
    with pytest.raises(InputError, match="over 3 games"):
        sgf.loads("(;)" * 4)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.sgf").open("wb") as file:
        file.truncate((128 << 20) + 1)
    with pytest.raises(InputError, match="128 MiB"):
        sgf.load(tmp_path / "huge.sgf")


def test_games_pickle():
    game = only("(;PB[Black]AB[cc];B[aa];W[bb])")
    twin = pickle.loads(pickle.dumps(game))
    assert (vars(twin), twin.board()) == (vars(game), game.board())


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


@posix_only
@pytest.mark.parametrize("piece", [b";B[]", b";C[a]", b"[aa:ss]", b"(;)"])
def test_a_signal_is_handled_in_the_middle_of_a_game(piece):
    """The timer counts CPU time, so that it fires often however busy the machine is."""
    data, ticks = b"(;AE[aa]" + piece * (200_000 if b":" in piece else 6_000_000) + b")", []
    before = signal.signal(signal.SIGVTALRM, lambda *_: ticks.append(None))
    try:
        scanner = Scanner(data, None, 0)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)
        next(scanner)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert len(ticks) > 3
