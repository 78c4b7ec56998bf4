"""The file that --svg writes: the pictures of one run, one below the other."""

from pathlib import Path

from ponnuki import render
from ponnuki.cli import streams
from ponnuki.errors import PonnukiError

MOST_PICTURES = 100


class Sheet:
    def __init__(self, path: str, inputs: list[str]) -> None:
        self.path = path
        self.diagrams: list[render.Diagram] = []
        target = Path(path)
        if target.suffix.lower() == ".sgf":  # as in `replay --svg *.sgf`
            raise PonnukiError(
                f"{path}: --svg needs the name of the picture to write, not a record"
            )
        if target.is_file() and any(Path(one).exists() and target.samefile(one) for one in inputs):
            raise PonnukiError(f"{path}: --svg would overwrite the input")

    def add(self, diagram: render.Diagram) -> None:
        if len(self.diagrams) <= MOST_PICTURES:
            self.diagrams.append(diagram)

    def write(self) -> None:
        if len(self.diagrams) > MOST_PICTURES:
            raise PonnukiError(
                f"{self.path}: not written: --svg draws up to {MOST_PICTURES} boards"
            )
        if self.diagrams:
            streams.save(self.path, render.svg(*self.diagrams).encode())
