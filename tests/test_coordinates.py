import pytest

from ponnuki import InputError, from_gtp, to_gtp


@pytest.mark.parametrize(
    ("vertex", "shape", "point"),
    [
        ("J1", (9, 9), (8, 8)),
        ("D4", (19, 19), (15, 3)),
        ("T19", (19, 19), (0, 18)),
        ("E2", (2, 5), (0, 4)),
        ("pass", (9, 9), None),
    ],
)
def test_both_ways(vertex, shape, point):
    assert from_gtp(vertex, shape) == from_gtp(vertex.lower(), shape) == point
    assert to_gtp(point, shape) == vertex


@pytest.mark.parametrize(
    ("vertex", "cause"),
    [
        ("I1", "no column I"),
        ("K1", "off the 9x9 board"),
        ("A0", "off"),
        ("A10", "off"),
        ("", "not a GTP vertex"),
        ("4D", "not a GTP vertex"),
        ("A\u00b2", "not a GTP vertex"),
    ],
)
def test_bad_vertices(vertex, cause):
    with pytest.raises(InputError, match=cause):
        from_gtp(vertex, (9, 9))


def test_bad_points():
    for point in [(-1, 0), (0, 19)]:
        with pytest.raises(InputError, match="off"):
            to_gtp(point)
    for point in ["D4", (1.0, 2), 3]:
        with pytest.raises(TypeError):
            to_gtp(point)
