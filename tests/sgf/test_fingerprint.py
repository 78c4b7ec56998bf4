import itertools
import re

import pytest

from ponnuki import InputError, sgf

from sgf_support import small_record


def fingerprint(text, moves=None):
    return sgf.loads(f"(;{text})")[0].fingerprint(moves)


def turned(record):
    """The record after a quarter turn, and that in a mirror."""
    cols, rows = map(int, re.search(r"SZ\[(\d+):(\d+)", record).groups())
    record = record.replace(f"SZ[{cols}:{rows}", f"SZ[{rows}:{cols}")
    point = r"(?<=\[)([a-s])([a-s])(?=\])"
    return (
        re.sub(point, lambda m: chr(2 * 97 + rows - 1 - ord(m[2])) + m[1], record),
        re.sub(point, r"\2\1", record),
    )


def test_equal_under_every_symmetry_and_else_different():
    seen = set()
    for seed in range(30):
        record, records = small_record(seed)[0], []
        for _ in range(4):
            record, mirrored = turned(record)
            records += [record, mirrored]
        for moves in [None, 0, 3]:
            assert len({game.fingerprint(moves) for game in sgf.loads("".join(records))}) == 1
        seen.add(sgf.loads(record)[0].fingerprint())
    assert len(seen) == 30


def test_the_classes_of_all_short_games():
    """By Burnside's lemma, the 504 games of three moves on 3x3 fall into (504 + 4 * 6) / 8."""
    points = [a + b for a in "abc" for b in "abc"]
    games = ["SZ[3];B[{}];B[{}];B[{}]".format(*p) for p in itertools.permutations(points, 3)]
    assert len(set(map(fingerprint, games))) == 66


def test_what_counts():
    plain = fingerprint(";B[dd];W[pq]")
    assert fingerprint("PB[Ann]KM[7];B[dd]C[x](;W[pq];B[];W[tt])(;W[aa])") == plain
    assert fingerprint(";B[dd];W[pq];B[cc]", 2) == fingerprint(";B[dd];W[pq];B[]", 100) == plain
    others = [";W[dd];B[pq]", "SZ[18];B[dd];W[pq]", "AB[jj];B[dd];W[pq]", ";B[dd];AB[jj];W[pq]"]
    assert len({plain, *map(fingerprint, [*others, ";B[dd];W[];W[pq]"])}) == 6


def test_fingerprints_never_change():
    assert fingerprint(";B[dd];W[pq]") == "7730dba6263e20ab610b5d0f143d2847"
    assert (
        fingerprint("SZ[5:3]AB[aa]AW[cb];W[ea];B[];AE[aa]AB[bc];W[dc]")
        == "90622cf8242d21f72ae44360c89e2ac6"
    )


def test_bad_numbers_of_moves():
    with pytest.raises(InputError, match="0 or more"):
        fingerprint("", -1)
    with pytest.raises(TypeError):
        fingerprint("", 1.5)
