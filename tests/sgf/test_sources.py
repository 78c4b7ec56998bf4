import bz2
import gzip
import io
import lzma
import os
import random
import tarfile
import tracemalloc
import zipfile
from functools import partial

import pytest

from ponnuki import InputError, sgf

from support import posix_only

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


def read(source):
    """The names of the games, and the errors."""
    errors = []
    source = io.BytesIO(source) if isinstance(source, bytes) else source
    return [game.info["PB"] for game in sgf.iter_games(source, on_error=errors.append)], errors


def numbered(count):
    rng = random.Random(1)
    return {f"{n}.sgf": f"(;PB[{n}]C[{rng.randbytes(99).hex()}])".encode() for n in range(count)}


@pytest.mark.parametrize("kind", PACKERS)
def test_archives(kind, tmp_path):
    path, data = tmp_path / "games", PACKERS[kind](MEMBERS)
    path.write_bytes(data)
    names, (error,) = read(path)
    assert names == read(Pipe(data))[0] == list("abcdef")
    assert str(error).startswith(f"{path}:bad.sgf: game 1: move 1")
    assert list(sgf.iter_games(path, on_error=id))[-1].source == f"{path}:{LONG_NAME}"
    with pytest.raises(InputError, match=r"this is a \w+ archive"):
        sgf.loads(data)


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_a_compressed_file_of_two_parts(compress):
    assert read(compress(b"(;PB[a])(;P") + compress(b"B[b])")) == (["a", "b"], [])


@pytest.mark.parametrize("kind", ["zip", "zip-piped", "zip-piped-stored", "tar", "tar.gz"])
def test_an_archive_cut_short_gives_its_readable_games_and_one_error(kind):
    data = PACKERS[kind](numbered(20))
    used, counts = len(data.rstrip(b"\0")) - 30, []
    for length in range(600, used, 97):
        names, (error,) = read(data[:length])
        assert names == [str(number) for number in range(len(names))]
        assert "the archive is damaged" in str(error)
        counts.append(len(names))
    assert counts == sorted(counts)
    assert counts[-1] >= 18


def test_a_compressed_collection_cut_short():
    names, (error,) = read(gzip.compress(b"".join(numbered(20).values()))[:-150])
    assert (len(names), str(error)) == (18, "the archive is damaged: it is cut short")


@pytest.mark.parametrize("kind", PACKERS)
def test_a_corrupt_archive_is_never_silent(kind):
    members, rng = numbered(8), random.Random(1)
    data = PACKERS[kind](members)
    for _ in range(40):
        at = rng.randrange(len(data))
        names, errors = read(data[:at] + rng.randbytes(3) + data[at + 3 :])
        # A tar has no checksum of its contents, nor a zip one of its names.
        assert errors or len(names) >= 7


def test_a_wrong_checksum():
    data = zipped(numbered(3), zipfile.ZIP_STORED).replace(b"PB[1]", b"PB[7]")
    names, (error,) = read(data)
    assert (names, str(error)[:6]) == (["0", "2"], "1.sgf:")
    data = tarred(numbered(3), "gz")
    names, (error,) = read(data[:-8] + bytes(4) + data[-4:])
    assert "corrupt" in str(error)


def test_an_encrypted_member():
    data = bytearray(zipped(numbered(2)))
    data[6] |= 1
    names, (error,) = read(bytes(data))
    assert names == ["1"]
    assert "encrypted" in str(error)


@pytest.mark.parametrize("kind", ["zip", "zip-piped", "tar.gz"])
def test_the_size_limit_holds_for_each_member(kind, monkeypatch):
    monkeypatch.setattr(sgf.sources, "MOST_BYTES", 1000)
    members = {"big.sgf": b"(;)" * 400, "big.sgf.gz": gzip.compress(bytes(9999)), **numbered(9)}
    names, errors = read(PACKERS[kind](members))
    assert len(names) == 9
    assert ["over the limit" in str(error) for error in errors] == [True, True]


@pytest.mark.parametrize("kind", ["zip", "tar.gz"])
def test_memory_does_not_grow_with_the_members(kind):
    def peak(count):
        source = io.BytesIO(PACKERS[kind](numbered(count)))
        tracemalloc.start()
        try:
            assert sum(1 for _ in sgf.iter_games(source)) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1500) < peak(600) + 100_000


@pytest.mark.parametrize(("name", "codec"), [("围棋比赛", "gbk"), ("本因坊戦", "shift_jis")])
def test_a_members_name_in_a_legacy_encoding(name, codec):
    in_zip = zipped({"????????.sgf": b"(;)"}).replace(b"????????", name.encode(codec))
    escaped = name.encode(codec).decode(tarfile.ENCODING, "surrogateescape")
    in_tar = tarred({f"{escaped}.sgf": b"(;)"}, form=tarfile.GNU_FORMAT)
    for data in [in_zip, in_tar]:
        assert [game.source for game in sgf.load(io.BytesIO(data))] == [f"{name}.sgf"]


def test_a_macos_companion_after_a_backslash():
    data = zipped({"__MACOSX|._a.sgf": b"\0\5\x16\7", "a.sgf": b"(;PB[a])"})
    assert read(data.replace(b"X|.", b"X\\.")) == (["a"], [])


def test_an_archive_inside_another_is_named():
    (error,) = read(gzip.compress(tarred(MEMBERS, "gz")))[1]
    assert str(error) == (
        "this is a gzip archive, not SGF: load() opens one, but not one inside another"
    )


def test_the_error_of_a_file_object_keeps_its_message():
    with pytest.raises(OSError, match="Not a gzipped file"):
        sgf.load(gzip.GzipFile(fileobj=io.BytesIO(b"(;B[aa])")))


def test_nothing_to_read_is_an_error(tmp_path):
    for source in [tmp_path, zipped({}), zipped({"a.txt": b""}), tarred({"a.txt": b""})]:
        assert "has no .sgf files" in str(read(source)[1][0])


def test_a_folder(tmp_path):
    for name, data in MEMBERS.items():
        path = tmp_path / name.replace("deep/" * 29, "")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
    assert read(tmp_path)[0] == list("abcdef")
    assert sgf.load(tmp_path / "a.sgf")[0].source == str(tmp_path / "a.sgf")
    assert sgf.loads("(;)")[0].source is None


@posix_only
def test_links_are_followed_once_and_pipes_passed_over(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "game.sgf").write_text(f"(;PB[{name}])")
    for name, target in {"again": "b", "linked": "b", "loop": "a", "lost.sgf": "c"}.items():
        (tmp_path / "a" / name).symlink_to(tmp_path / target)
    os.mkfifo(tmp_path / "a/pipe.sgf")
    names, (error,) = read(tmp_path / "a")
    assert (names, error.filename) == (["a", "b"], str(tmp_path / "a/lost.sgf"))


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError):
        sgf.load(tmp_path / "missing.sgf")
    (error,) = read(tmp_path / "missing.sgf")[1]
    assert (error.game, error.partial) == (None, None)


def test_an_error_of_the_handler_passes_through(tmp_path):
    (tmp_path / "bad.sgf").write_text("(;B[zz])(;)")
    with pytest.raises(OSError, match="full"):
        list(sgf.iter_games(tmp_path, on_error=lambda error: fail(OSError("full"))))


def fail(error):
    raise error


def test_arguments_are_checked_at_once():
    for source in [3, None, io.StringIO("(;)")]:
        with pytest.raises(TypeError, match="a path or a binary file"):
            sgf.iter_games(source)
    with pytest.raises(TypeError, match="on_error"):
        sgf.iter_games("a.sgf", on_error="ignore")


@pytest.mark.parametrize("name", ["bad.sgf", "bad.zip", "."])
def test_an_error_leaves_no_file_open(name, tmp_path, monkeypatch):
    (tmp_path / "bad.sgf").write_text("(;B[zz])(;)")
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as archive:
        archive.write(tmp_path / "bad.sgf", "bad.sgf")
    opened = []

    def watched_open(*arguments, **settings):
        opened.append(open(*arguments, **settings))  # noqa: SIM115
        return opened[-1]

    monkeypatch.setattr(sgf.sources, "open", watched_open, raising=False)
    with pytest.raises(ValueError, match="zz") as caught:
        sgf.load(tmp_path / name)
    assert caught.tb
    assert [file.closed for file in opened] == [True]
