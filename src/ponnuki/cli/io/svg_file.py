"""The file that --svg writes: the pictures of one run, one below the other."""

import os
import re
from collections.abc import Iterable

from ponnuki import render
from ponnuki.cli.io import streams
from ponnuki.cli.io.outputs import Output
from ponnuki.errors import PonnukiError
from ponnuki.text import plain_text, read_up_to

MOST_PICTURES = 100
_LONGEST_PROLOG = 1 << 16
# Comments, and the first tag that is no declaration: an XML file's root element.
_MARKUP = re.compile(rb"<!--.*?(?:-->|\Z)|<(?:\w+:)?(\w+)", re.DOTALL)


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
    head = read_up_to(plain_text(streams.read_chunks(path)), _LONGEST_PROLOG).lstrip()
    root = next((tag[1] for tag in _MARKUP.finditer(head) if tag[1]), None)
    return head.startswith(b"<") and root == b"svg"
