"""--output spares the user's own code."""

import pytest

from support import assert_refused, posix_only, run

COMMANDS = [["gen", "maxkill", "--seed", 1], ["export", "maxkill", "--lang", "cpp"]]


@pytest.mark.parametrize("command", COMMANDS, ids=["gen", "export"])
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", b"print(3)\n"),
        ("A.CPP", b"main(){}"),
        ("Main.java", "enum A {}".encode("utf-16")),
        ("solution", b"// mine\r\n#include <cstdio>\r\n"),
        ("solution.txt", "\nimport sys\n".encode("utf-16")),
        ("a.vb", b"Public Class FoxAndGo2"),
        ("a.py.bak", b"print(3)"),
        ("a.tcl", b"set n 3;\r\n"),
        ("a.r", b"n = 3"),
        ("problem.tex", b"\\problemname{Fox}"),
        ("Makefile", b"all: a\n\tg++ a.cpp"),
        ("a.out", b"\x7fELF\x02\x01\x01\x00\x1a\xff"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_code_is_replaced_only_by_force(command, name, code, tmp_path):
    (path := tmp_path / name).write_bytes(code)
    assert_refused(run(*command, "--output", path), name, "your own code", "--force")
    assert path.read_bytes() == code
    assert run(*command, "--output", path, "--force").returncode == 0
    assert path.read_bytes() == run(*command).stdout


@pytest.mark.parametrize("command", COMMANDS, ids=["gen", "export"])
@pytest.mark.parametrize(
    ("name", "old"),
    [("a.cpp", ""), ("a.py", "2\no.\noo\n"), ("a", "notes"), ("a.in", '{"o.", "oo"}\nReturns: 3')],
)
def test_other_files_are_replaced(command, name, old, tmp_path):
    (tmp_path / name).write_text(old)
    assert run(*command, "--output", tmp_path / name).returncode == 0
    assert (tmp_path / name).read_bytes() == run(*command).stdout


def test_an_export_is_ours_until_it_is_edited(tmp_path):
    path = tmp_path / "a.py"
    path.write_bytes(run("export", "captures").stdout.replace(b"\n", b"\r\n"))
    assert run("export", "maxkill", "--output", path).returncode == 0
    path.write_bytes(path.read_bytes() + b"# my note\n")
    assert_refused(run("export", "maxkill", "--output", path), "your own code")


@posix_only
def test_code_behind_a_link(tmp_path):
    (tmp_path / "a.py").write_text("print(3)")
    (tmp_path / "link").symlink_to("a.py")
    assert_refused(run(*COMMANDS[0], "--output", tmp_path / "link"), "your own code")
