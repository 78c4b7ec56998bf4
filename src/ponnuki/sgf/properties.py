"""Properties as FF[4] writes them. Game.info has a property's values joined by commas."""

import re

from ponnuki._engine.grid import BLACK
from ponnuki._types import Point

_POINT, _REAL = "[a-s]{2}", r"[+-]?[0-9]+(\.[0-9]+)?"
_DAY = r"[0-9]{4}(-[0-9]{2}){0,2}"
# What a value must be. Any other property takes text.
_FORMS = {
    name: form
    for names, form in {
        "BL KM TM V WL": _REAL,
        "HA MN OB OW PM": "[+-]?[0-9]+",
        "ST": "[0-3]",
        "DM GB GW HO UC": "[12]",
        "AP": "[^:]*:.*",
        "FG": "([0-9]+:.*)?",
        "DT": rf"{_DAY}(,({_DAY}|[0-9]{{2}}(-[0-9]{{2}})?))*",
        "CR MA SL SQ TR": f"{_POINT}(:{_POINT})?",
        "DD TB TW VW": f"({_POINT}(:{_POINT})?)?",
        "AR LN": f"{_POINT}:{_POINT}",
        "LB": f"{_POINT}:.*",
        "BM DO IT KO TE": "(?!)",  # these are about a move, and the root that we write has none
    }.items()
    for name in names.split()
}
_LISTS = frozenset(name for name, form in _FORMS.items() if _POINT in form)
# A '[' need not be escaped, but it can make a text look like a value that has lost its ']'.
_TO_ESCAPE = re.compile(r"[\\\[\]]")


def allowed_values(name: str, text: str, shape: tuple[int, int]) -> list[str]:
    """The values that a text of Game.info stands for, less those that FF[4] does not allow."""
    values = [text]
    if name in _LISTS:
        values = re.split(f",(?={_POINT}:)" if name == "LB" else ",", text)
        values = [value for value in dict.fromkeys(values) if _are_points(name, value, shape)]
    return [value for value in values if re.fullmatch(_FORMS.get(name, ".*"), value, re.DOTALL)]


def property_text(name: str, values: list[str]) -> str:
    """Nothing, if there are no values."""
    escaped = "".join("[" + _TO_ESCAPE.sub(r"\\\g<0>", value) + "]" for value in values)
    return escaped and name + escaped


def move_text(color: int, point: Point | None) -> str:
    """A move as a property, such as "B[pd]"."""
    return f"{side_text(color)}[{point_text(*point) if point else ''}]"


def side_text(color: int) -> str:
    return "B" if color == BLACK else "W"


def point_text(row: int, col: int) -> str:
    return chr(ord("a") + col) + chr(ord("a") + row)


def _are_points(name: str, value: str, shape: tuple[int, int]) -> bool:
    """On the board, and if they are a rectangle, from its top left to its bottom right."""
    points = value.split(":")[: 1 if name == "LB" else 2]
    is_rectangle = len(points) == 2 and name not in ("AR", "LN")
    if is_rectangle and (points[0] == points[1] or not _precedes(*points)):
        return False
    return all(_precedes(point, point_text(shape[0] - 1, shape[1] - 1)) for point in points)


def _precedes(point: str, corner: str) -> bool:
    return point[:1] <= corner[:1] and point[1:] <= corner[1:]
