"""The file that --svg writes: the pictures of one run, one below the other."""

import os
from collections.abc import Iterable
from contextlib import suppress
from xml.etree import ElementTree

from ponnuki import render
from ponnuki.cli.io.outputs import Output
from ponnuki.errors import PonnukiError

MOST_PICTURES = 100


class SvgFile:
    def __init__(self, path: str, sources: Iterable[str]) -> None:
        self.path = path
        self.diagrams: list[render.Diagram] = []
        if path.lower().endswith(".sgf"):  # as in `replay --svg *.sgf`
            raise PonnukiError(
                f"{path}: --svg needs the name of the picture to write, not a record"
            )
        self.output = Output(path, sources)
        holds_data = not self.output.is_stream and os.path.exists(path) and os.path.getsize(path)
        if holds_data and not _is_svg(path):
            raise PonnukiError(f"{path}: --svg will not overwrite a file that is not an SVG")

    def add(self, diagram: render.Diagram) -> None:
        if len(self.diagrams) <= MOST_PICTURES:
            self.diagrams.append(diagram)

    def write(self) -> None:
        if len(self.diagrams) > MOST_PICTURES:
            raise PonnukiError(
                f"{self.path}: not written: --svg draws up to {MOST_PICTURES} boards"
            )
        if self.diagrams:
            self.output.save(render.svg(*self.diagrams).encode())


def _is_svg(path: str) -> bool:
    with open(path, "rb") as file, suppress(ElementTree.ParseError, LookupError, ValueError):
        _, root = next(ElementTree.iterparse(file, ["start"]))
        return bool(root.tag.rpartition("}")[2] == "svg")
    return False
