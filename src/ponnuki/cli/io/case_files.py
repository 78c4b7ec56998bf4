"""The test files that commands read, and the one that `stress --save` writes."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from ponnuki.cli.io import streams, wildcards
from ponnuki.cli.io.outputs import Output
from ponnuki.cli.io.user_code import holds_code
from ponnuki.contest.cases import Case, saved_cases
from ponnuki.contest.problem import Problem
from ponnuki.errors import PonnukiError
from ponnuki.folders import folder_files


def inputs(paths: Sequence[str], *, deep: bool) -> list[str]:
    """The files that `paths` name. A folder stands for its *.in, and if `deep` its folders' too."""
    found = []
    for path in wildcards.expand(paths):
        if path == streams.STDIN or not os.path.isdir(path):
            found.append(path)
        elif files := list(_inputs_in(path, deep)):
            found += files
        else:
            raise PonnukiError(f"{path}: the folder has no *.in files")
    return list(dict.fromkeys(found))


def _inputs_in(folder: str, deep: bool) -> Iterator[str]:
    for path in folder_files(folder, _is_input, lambda name: deep and not _is_hidden(name)):
        if isinstance(path, OSError):
            raise path
        yield path


def _is_input(name: str) -> bool:
    return name.lower().endswith(".in") and not _is_hidden(name)


def _is_hidden(name: str) -> bool:
    return name.startswith(".")


def read(problem: Problem[Any], paths: Sequence[str]) -> list[Case[Any]]:
    """Every file's cases, so that a bad file is reported before the work starts."""
    cases = []
    for path in paths:
        with streams.errors_from(path):
            name, chunks = streams.display_name(path), streams.read_chunks(path)
            cases += saved_cases(problem, name, chunks, streams.warner(path))
    return cases


def save_target(
    path: str | None, inputs: Sequence[str], source: str | None, command: Sequence[str]
) -> Output | None:
    """Check that --save can write there, at no cost to the solution or its inputs."""
    if path is None:
        return None
    named = [word for word in _words(command) if word != streams.STDIN and os.path.isfile(word)]
    output = Output(path, [*inputs, *([source] if source else []), *named])
    if holds_code(output):
        raise PonnukiError(f"{path}: --save will not overwrite a file of code")
    return output


def _words(command: Sequence[str]) -> Iterator[str]:
    """Whatever in a command may name a file, within `--file=x` or `sh -c "./x < y"` too."""
    for word in command:
        parts = [word, word.partition("=")[2], *re.split(r"""[\s=;|&<>()'"]+""", word)]
        with suppress(ValueError):
            parts += shlex.split(word)
        yield from parts
        yield from filter(None, map(shutil.which, parts))
