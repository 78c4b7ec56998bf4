"""The spellings that are read, and the repairs that are reported."""

import io
import json
import signal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ponnuki import PonnukiError, sgf
from ponnuki.sgf.scanner import Scanner

from sgf_support import TWO_MOVES, only, read_on
from support import posix_only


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


def test_nesting_as_ogs_writes_it():
    assert len(only("(;SZ[9]" + "(;B[](;W[]" * 550 + ")" * 1101).moves) == 1100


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
