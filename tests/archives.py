"""Archives made in memory, and what the reader finds in them."""

import gzip
import io
import random
import tarfile
import zipfile
from functools import partial

from ponnuki import sgf

LONG_NAME = "deep/" * 30 + "棋.SGF"


MEMBERS = {
    "a.sgf": b"(;PB[a])",
    "__MACOSX/._a.sgf": b"\0\5\x16\7",
    "notes.txt": b"(;PB[no]) PK\7\x08 PK\3\4",
    "bad.sgf": b"(;B[zz])(;PB[b])",
    "many.sgfs": b"(;PB[c])\n(;PB[d])\n",
    "packed.sgf.gz": gzip.compress(b"(;PB[e])"),
    LONG_NAME: b"(;PB[f])",
}


class Pipe(io.RawIOBase):
    """A file that cannot seek, and that gives little at a time."""

    def __init__(self, data=b""):
        self.data = io.BytesIO(data)

    def write(self, data):
        return self.data.write(data)

    def read(self, size):
        return self.data.read(min(size, 7))


def zipped(members, method=zipfile.ZIP_DEFLATED, piped=False, zip64=False):
    file = Pipe() if piped else io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in members.items():
            with archive.open(name, "w", force_zip64=zip64) as member:
                member.write(data)
    return (file.data if piped else file).getvalue()


def tarred(members, compression="", form=tarfile.PAX_FORMAT):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=f"w:{compression}", format=form) as archive:
        for name, data in members.items():
            header = tarfile.TarInfo(name)
            header.size = len(data)
            archive.addfile(header, io.BytesIO(data))
    return file.getvalue()


PACKERS = {
    "zip": zipped,
    "zip-stored": partial(zipped, method=zipfile.ZIP_STORED),
    "zip-bzip2": partial(zipped, method=zipfile.ZIP_BZIP2),
    "zip-lzma": partial(zipped, method=zipfile.ZIP_LZMA),
    "zip-piped": partial(zipped, piped=True),
    "zip-piped-stored": partial(zipped, method=zipfile.ZIP_STORED, piped=True),
    "zip64": partial(zipped, zip64=True),
    "zip64-piped": partial(zipped, zip64=True, piped=True),
    "tar": tarred,
    "tar-gnu": partial(tarred, form=tarfile.GNU_FORMAT),
    "tar-ustar": partial(tarred, form=tarfile.USTAR_FORMAT),
    "tar.gz": partial(tarred, compression="gz"),
    "tar.bz2": partial(tarred, compression="bz2"),
    "tar.xz": partial(tarred, compression="xz"),
}


def read(source, shard=(0, 1)):
    """The names of the games, and the errors."""
    errors = []
    source = io.BytesIO(source) if isinstance(source, bytes) else source
    games = sgf.iter_games(source, on_error=errors.append, shard=shard)
    return [game.info.get("PB") for game in games], errors


def numbered(count):
    rng = random.Random(1)
    return {f"{n}.sgf": f"(;PB[{n}]C[{rng.randbytes(99).hex()}])".encode() for n in range(count)}


def written(folder, members):
    for name, data in members.items():
        (folder / name).write_bytes(data)
    return folder
