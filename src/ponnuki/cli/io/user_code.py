"""Tells the user's own programs from files that a command may replace."""

import os
import re
from collections.abc import Collection

from ponnuki.cli.io import streams
from ponnuki.cli.io.outputs import Output
from ponnuki.contest.languages import is_source
from ponnuki.errors import PonnukiError
from ponnuki.text import plain_text, read_up_to

# Other languages, and what a solution may load without naming it, as in `java Main` or an #include.
_SUFFIXES = """bas c cs d dpr fs go h hh hpp hs ipynb jl js kt lua mjs ml nim pas php pl pyw rb rs
scala sh swift ts vb class dll exe jar pyd so"""
_CODE = re.compile(
    rb"\A(#!|\x7fELF|\xcf\xfa\xed\xfe)"  # a script, or a program for Linux or macOS
    rb"|^(#include|(import|from|def|class|public|package|using|int|fn|func) )"
    # In any language: an assignment, a statement, a call, a TeX command or a Makefile's rule.
    rb"|=|;$|\w[({]|^[^:\n]*:.*\n\t",
    re.MULTILINE,
)


def is_named_as_code(path: str) -> bool:
    return is_source(path) or os.path.splitext(path)[1][1:].lower() in _SUFFIXES.split()


def holds_code(output: Output, ours: Collection[bytes] = ()) -> bool:
    """Whether saving would replace a program, other than an unchanged one of `ours`."""
    if output.is_stream or not os.path.isfile(output.path):
        return False
    text = read_up_to(plain_text(streams.read_chunks(output.path)), 1 << 16).replace(b"\r", b"")
    if text in ours or not text.strip(b"0123456789.o \n"):  # the second: a test, or nothing
        return False
    names = [output.path, os.path.realpath(output.path)]
    return any(map(is_named_as_code, names)) or bool(_CODE.search(text))


def checked_output(
    path: str | None, force: bool, ours: Collection[bytes] = (), sources: Collection[str] = ()
) -> Output:
    """Where --output writes: by default stdout, and over the user's code only with --force."""
    output = Output("-" if path is None else path, sources)
    if not force and holds_code(output, ours):
        raise PonnukiError(f"{path}: this looks like your own code; --force overwrites it")
    return output
