import bz2
import gzip
import io
import itertools
import lzma
import os
import random
import tarfile
import tracemalloc
import zipfile
from functools import partial

import pytest

from ponnuki import InputError, sgf

from support import linux_only, posix_only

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
        assert errors or len(names) == 8
        if not errors and not kind.startswith("tar-") and kind != "tar":  # which have no checksum
            assert names == list("01234567")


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
    data[data.index(b"PK\1\2") + 8] |= 1
    names, (error,) = read(bytes(data))
    assert names == ["1"]
    assert "encrypted" in str(error)


@pytest.mark.parametrize("kind", ["zip", "zip-piped", "tar.gz"])
def test_the_size_limit_holds_for_each_member(kind, monkeypatch):
    monkeypatch.setattr(sgf.sources, "MOST_BYTES", 1000)
    monkeypatch.setattr(sgf.sources.zips, "MOST_BYTES", 1000)
    members = {"big.sgf": b"(;)" * 400, "big.sgf.gz": gzip.compress(bytes(9999)), **numbered(9)}
    names, errors = read(PACKERS[kind](members))
    assert len(names) == 9
    assert ["over the limit" in str(error) for error in errors] == [True, True]


def test_memory_does_not_grow_with_a_tars_members():
    def peak(count):
        source = io.BytesIO(tarred(numbered(count), "gz"))
        tracemalloc.start()
        try:
            assert sum(1 for _ in sgf.iter_games(source)) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(4000) < peak(2500) + 100_000


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("围棋比赛", "gbk"),
        ("本因坊戦", "shift_jis"),
        ("Müller", "cp437"),
        ("Partie_Núñez-René", "cp437"),
        ("Чемпионат России", "cp866"),
        ("René", "utf-8"),
    ],
)
def test_a_members_name_that_declares_no_encoding(name, codec):
    blanks = "?" * len(name.encode(codec))
    in_zip = zipped({f"{blanks}.sgf": b"(;)"}).replace(blanks.encode(), name.encode(codec))
    escaped = name.encode(codec).decode(tarfile.ENCODING, "surrogateescape")
    in_tar = tarred({f"{escaped}.sgf": b"(;)"}, form=tarfile.GNU_FORMAT)
    for data in [in_zip, in_tar]:
        assert [game.source for game in sgf.load(io.BytesIO(data))] == [f"{name}.sgf"]


def test_a_macos_companion_after_a_backslash():
    data = zipped({"__MACOSX|._a.sgf": b"\0\5\x16\7", "a.sgf": b"(;PB[a])"})
    assert read(data.replace(b"X|.", b"X\\.")) == (["a"], [])


def test_a_file_compressed_twice_is_named():
    (error,) = read(gzip.compress(tarred(MEMBERS, "gz")))[1]
    assert str(error).startswith("this is a gzip archive, not SGF")


def collection():
    """Every kind of file that may hold games, and their players in order of name."""
    members = {
        "1.zip": zipped({"a.sgf": b"(;PB[a])", "in.tgz": tarred({"b.sgf": b"(;PB[b])"}, "gz")}),
        "2.tar.xz": tarred({"in.zip": zipped({"c.sgf": b"(;PB[c])"})}, "xz"),
        "3.sgf.xz": lzma.compress(b"(;PB[d])"),
        "4.SGF.BZ2": bz2.compress(b"(;PB[e])"),
        "5-photos.zip": zipped({"a.jpg": b""}),
        "6.sgf": zipped({"f.sgf": b"(;PB[f])", "g.sgf": b"(;PB[g])"}),
    }
    return members, list("abcdefg")


def written(folder, members):
    for name, data in members.items():
        (folder / name).write_bytes(data)
    return folder


def test_archives_inside_folders_and_archives(tmp_path):
    members, names = collection()
    for source in [written(tmp_path, members), zipped(members), tarred(members, "gz")]:
        assert read(source) == (names, [])
    assert sgf.load(tmp_path)[1].source == f"{tmp_path / '1.zip'}:in.tgz:b.sgf"


def test_the_limit_on_nesting():
    data = zipped({"a.sgf": b"(;PB[a])"})
    for _ in range(3):
        data = zipped({"in.zip": data})
    assert read(data) == (["a"], [])
    names, (error,) = read(zipped({"in.zip": data, "b.sgf": b"(;PB[b])"}))
    assert (names, "nested more than 4 deep" in str(error)) == (["b"], True)


def test_an_archive_that_cannot_be_opened_is_named(tmp_path):
    members = {"a.sgf": b"(;PB[a])", "b.7z": b"7z\xbc\xaf\x27\x1c", "c.rar": b"Rar!\x1a\x07\0"}
    names, errors = read(written(tmp_path, members))
    assert (names, len(errors)) == (["a"], 2)
    assert "b.7z: this is a 7z archive" in str(errors[0])


@pytest.mark.parametrize(
    "before",
    [b"MZ\x90\0" + bytes(range(256)) * 9999, b"#!/bin/sh\n", b"PK\7\x08"],
    ids=["program", "script", "split"],
)
def test_a_zip_with_bytes_before_it(before):
    data = before + zipped(numbered(3))
    assert read(data) == read(Pipe(data)) == (["0", "1", "2"], [])


@pytest.mark.parametrize("kind", ["zip", "zip-piped", "zip-piped-stored", "zip64", "zip64-piped"])
def test_zips_that_were_joined(kind):
    first, second = PACKERS[kind](numbered(2)), PACKERS[kind]({"a.sgf": b"(;PB[a])"})
    names, (error,) = read(first + second + first)
    assert (names, "joined" in str(error)) == (["0", "1", "a", "0", "1"], True)
    for data in [
        first + b"(;PB[a])",
        b"(;PB[a])" + first,
        first + second[:-30],
        first + gzip.compress(b"(;)"),
    ]:
        names, (error,) = read(data)
        assert (names[:2], "joined" in str(error)) == (["0", "1"], True)


@pytest.mark.parametrize("kind", ["zip", "zip-piped"])
def test_no_byte_of_a_zip_can_lose_a_game_in_silence(kind):
    data = PACKERS[kind]({f"{n}.sgf": b"(;PB[%d])" % n for n in range(3)})
    for at, flip in itertools.product(range(len(data)), [1, 0x40]):
        names, errors = read(data[:at] + bytes([data[at] ^ flip]) + data[at + 1 :])
        assert set(names) <= {"0", "1", "2"}
        assert errors or len(names) == 3, at


@pytest.mark.parametrize("blocks", [1, 2, 3, 8])
@pytest.mark.parametrize("start", [2, 3, 4])
def test_a_tar_with_zeros_in_the_middle(start, blocks):
    data = bytearray(tarred(numbered(9), form=tarfile.USTAR_FORMAT))
    data[512 * start : 512 * (start + blocks)] = bytes(512 * blocks)
    names, errors = read(bytes(data))
    assert (names[0], bool(errors)) == ("0", True)


@pytest.mark.parametrize("compression", ["", "gz", "bz2", "xz"])
def test_tars_that_were_joined(compression):
    assert read(tarred(numbered(2), compression) * 2) == (["0", "1", "0", "1"], [])


def test_a_tar_header_that_claims_gigabytes():
    header = tarfile.TarInfo("././@LongLink")
    header.type, header.size = tarfile.GNUTYPE_LONGNAME, 1 << 32
    assert "header is corrupt" in str(read(header.tobuf() + bytes(9999))[1][0])


def test_xz_streams_with_padding():
    data = lzma.compress(b"(;PB[a])") + bytes(8) + lzma.compress(b"(;PB[b])") + bytes(4)
    assert read(data) == (["a", "b"], [])


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_a_corrupt_second_part(compress):
    second = compress(b"(;PB[b])")
    for bad in [b"junk" + second[4:], second[:14] + b"junk" + second[18:], second[:-5]]:
        names, (error,) = read(compress(b"(;PB[a])") + bad)
        assert (names[0], "damaged" in str(error)) == ("a", True)


@pytest.mark.parametrize("library", [gzip, bz2, lzma])
def test_corrupt_data_behind_the_users_own_decompressor(library):
    data = library.compress(b"".join(numbered(9).values()))
    for bad in [data[:12] + b"\xff" * 20 + data[32:], data[:-20]]:
        with library.open(io.BytesIO(bad)) as file:
            (error,) = read(file)[1]
        assert (error.game, error.partial) == (None, None)


@pytest.mark.parametrize("count", [2, 3, 20])
def test_shards_give_each_game_and_each_error_once(count, tmp_path):
    members = collection()[0] | {"7.sgf": b"(;B[zz])(;PB[h])", "8.zip": zipped(numbered(4))[:-300]}
    members["9.tgz"] = tarred(numbered(9), "gz")[:-400]
    cut = tarred(members)[:-11_000]
    for source in [written(tmp_path, members), zipped(members), cut, b"(;PB[a])", zipped({})]:
        names, errors = read(source)
        shards = [read(source, (index, count)) for index in range(count)]
        assert names or errors
        assert sorted(name for found, _ in shards for name in found) == sorted(names)
        assert sorted(str(e) for _, found in shards for e in found) == sorted(map(str, errors))


@pytest.mark.parametrize("kind", ["zip", "tar.gz"])
def test_a_shard_is_every_nth_member(kind):
    assert read(PACKERS[kind]({"README": b""} | numbered(8)), (1, 3)) == (["1", "4", "7"], [])


def test_a_bad_shard_is_refused_at_once():
    for shard in [(2, 2), (-1, 2), (0, 0)]:
        with pytest.raises(InputError, match="shard"):
            sgf.iter_games("a.sgf", shard=shard)
    for shard in [1, (0.0, 1), (0, 1, 2), "01"]:
        with pytest.raises(TypeError, match="shard"):
            sgf.iter_games("a.sgf", shard=shard)


@linux_only
def test_a_folder_1100_deep(tmp_path):
    folders = [tmp_path.joinpath(*"a" * depth) for depth in range(1, 1101)]
    for folder in folders:
        folder.mkdir()
    (folders[-1] / "a.sgf").write_text("(;PB[a])")
    try:
        assert read(tmp_path) == (["a"], [])
    finally:  # pytest's own clean-up recurses
        (folders[-1] / "a.sgf").unlink()
        for folder in reversed(folders):
            folder.rmdir()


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


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_compressed_data_after_a_plain_record(compress):
    names, (error,) = read(b"(;PB[a])\n" + compress(b"(;PB[b])" * 9))
    assert (names[0], "joined" in str(error)) == ("a", True)


def test_a_tar_that_is_zeros_from_a_header_on():
    data = tarred(numbered(50), form=tarfile.USTAR_FORMAT)
    names, (error,) = read(data[:10240].ljust(len(data), b"\0"))
    assert (len(names), "zeros" in str(error)) == (10, True)
    assert read(data.ljust(1 << 20, b"\0"))[1] == []


def test_a_zips_comment_is_no_game():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.comment = b"As in (;B[aa])"
        archive.writestr("a.sgf", "(;PB[a])")
    assert read(file.getvalue()) == (["a"], [])


def test_a_file_object_is_read_from_where_it_stands():
    file = io.BytesIO(zipped(numbered(1)) + zipped(numbered(2)))
    file.seek(len(zipped(numbered(1))))
    assert read(file) == (["0", "1"], [])


def test_a_file_object_that_has_only_read():
    class Minimal(io.BufferedIOBase):
        read = io.BytesIO(b"(;PB[a])").read

    assert read(Minimal()) == (["a"], [])
