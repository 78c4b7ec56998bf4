from xml.etree import ElementTree

import pytest

from ponnuki import render


def test_a_mark_is_a_ring_of_its_own_colour_on_any_point():
    def circles(**marks):
        picture = ElementTree.fromstring(render.svg(render.Diagram(["xo."], **marks)))
        return [circle.attrib for circle in picture.findall(".//{*}circle")]

    stones = circles()
    rings = [circle for circle in circles(marks={(0, 0), (0, 1), (0, 2)}) if circle not in stones]
    assert [(ring["cx"], ring["fill"]) for ring in rings] == [
        (x, "none") for x in ("48", "80", "112")
    ]
    assert {ring["stroke"] for ring in rings}.isdisjoint(stone["fill"] for stone in stones)


@pytest.mark.parametrize(
    ("rows", "drawn"),
    [
        ("x..../...../.....", "  1 2/1 x ./2 . ."),
        ("...../...../...o.", "  3 4 5/2 . . ./3 . o ."),
        ("../..", "  1 2/1 . ./2 . ."),
    ],
)
def test_cropping_keeps_the_labels_and_a_line_around_the_stones(rows, drawn):
    diagram = render.Diagram(rows.split("/"), numbered=True)
    assert render.text(diagram, crop=True).split("\n") == drawn.split("/")
