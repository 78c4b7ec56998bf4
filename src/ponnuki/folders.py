"""The files of a folder. Before Python 3.12, os.walk recurses and so cannot go 1,000 deep."""

import os
from collections.abc import Callable, Iterator

_NameTest = Callable[[str], bool]


def folder_files(
    top: str, is_wanted: _NameTest, is_entered: _NameTest = lambda name: True
) -> Iterator[str | OSError]:
    """The wanted paths, in order of name, and a folder's files before its folders."""
    pending, visited = [top], set()
    while pending:
        folder = pending.pop()
        try:
            status = os.stat(folder)  # on some of Windows' file systems, st_ino is always 0
            identity = status.st_dev, status.st_ino or os.path.realpath(folder)
            if identity in visited:  # by way of a link
                continue
            visited.add(identity)
            files, folders = _listed(folder, is_wanted, is_entered)
        except OSError as error:
            yield error
            continue
        yield from sorted(files)
        pending += sorted(folders, reverse=True)


def _listed(
    folder: str, is_wanted: _NameTest, is_entered: _NameTest
) -> tuple[list[str], list[str]]:
    """Reading a pipe or a device might wait for ever. A broken link stays, to be reported."""
    files, folders = [], []
    with os.scandir(folder) as entries:
        for entry in entries:
            if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
                if is_entered(entry.name):
                    folders.append(entry.path)
            elif is_wanted(entry.name) and (not os.path.exists(entry) or entry.is_file()):
                files.append(entry.path)
    return files, folders
