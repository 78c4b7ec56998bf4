"""`stress --source` on solutions as people write them."""

import os
import shutil
import subprocess
import sys
from functools import cache
from tempfile import TemporaryDirectory

import pytest

from support import assert_refused, posix_only, run

pytestmark = pytest.mark.unsanitized


@cache
def works(command):
    """Finding a compiler is not enough: macOS has stubs, and some lack a library."""
    words, program = command.split(), b"#include <vector>\nint main() {}"
    with TemporaryDirectory() as folder:
        return bool(shutil.which(words[0])) and not (
            subprocess.run(words, input=program, cwd=folder, capture_output=True).returncode
        )


CXX, LIBCXX = "g++" if shutil.which("g++") else "clang++", "clang++ -stdlib=libc++"
SANITIZED = f"{CXX} -fsanitize=address,undefined"
# As strings, these are evaluated only for a test that runs.
cpp = pytest.mark.skipif("not works(CXX + ' --version')", reason="needs a C++ compiler")
libcxx = pytest.mark.skipif("not works(LIBCXX + ' -xc++ -')", reason="needs clang with libc++")
sanitizers = pytest.mark.skipif("not works(SANITIZED + ' -xc++ -')", reason="needs sanitizers")
java = pytest.mark.skipif("not works('javac -version')", reason="needs Java")

# Each counts the white stones, which is right for the board of stress().
CPP_CLASS = """\
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>
#include "helper.h"
using namespace std;
#define int long long
int link[400], dup;
int loud = printf("before main\\n");
class FoxAndGo2 {
    char large[64 << 20];
public:
    int maxKill(vector<string>& board) {
        int stones = 0;
        for (auto& row : board) for (char cell : row) stones += cell == WHITE;
        for (int line = 0; line < 200000; ++line) cout << "debug " << line << "\\n";
        return stones;
    }
};
"""
CPP_TEST_MAIN = 'signed main() { puts("Test 0 PASSED"); }\n'
CPP_PROGRAM = """\
#include <cstdio>
// Once class FoxAndGo2 { int maxKill(); };
int count(auto end) { int n = 0; for (int c; (c = getchar()) != end;) n += c == 'o'; return n; }
int main() {
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
#endif
    printf("%d\\n", count(EOF));
}
"""
CPP_RECURSION = """\
int f(int n) { volatile char a[999] = {}; return n < 1e5 ? f(n + 1) + a[9] : 0; }
int main() { return f(1); }
"""
JAVA_CLASS = """\
package srm.div1; // public class Decoy {
public final class FoxAndGo2 {
    static { System.out.println("loading }"); }
    public int maxKill(String[] board) {
        System.out.println("debug " + '{');
        System.out.close();
        return String.join("", board).replace(".", "").length();
    }
    public static void main(String[] arguments) { System.out.println("Test 0 PASSED"); }
}
"""
JAVA_PROGRAM = """\
class Helper { Class<?> type = Helper.class; }
class Main {
    public static class Reader {}
    public static void main(String[] arguments) throws Exception {
        int stones = 0; // Größe
        for (int cell; (cell = System.in.read()) >= 0;) if (cell == 'o') stones++;
        System.out.println(stones);
    }
}
"""
PYTHON_CLASS = """\
import os, unittest
from helper import WHITE
print("loading")
class FoxAndGo2:
    def maxKill(self, board):
        assert type(board) is tuple
        os.write(1, b"debug")
        return "".join(board).count(WHITE)
"""
PYTHON_PROGRAM = "import sys\nprint(sys.stdin.read().count('o'))\n"


@pytest.fixture
def stress(tmp_path):
    """Saves a source in a folder with an awkward name, and tests it on one board."""
    home, scratch = tmp_path / "my code's é", tmp_path / "temporary files"
    home.mkdir()
    scratch.mkdir()
    (home / "helper.h").write_text("#define WHITE 'o'\n")
    (home / "helper.py").write_text("WHITE = 'o'\n")

    def run_stress(name, text, *options, encoding="utf-8", problem="maxkill", **variables):
        (home / name).write_text(text, encoding)
        result = run(
            *[
                "stress",
                problem,
                "--source",
                home / name,
                "--input",
                "-",
                "--timeout",
                60,
                *options,
            ],
            stdin="2 o. oo" if problem == "maxkill" else "1  5 5",
            env={**os.environ, "TMPDIR": str(scratch), **variables},
        )
        assert set(os.listdir(scratch)) <= {"xcrun_db"}  # which Apple's compilers leave
        return result

    return run_stress


@pytest.mark.parametrize(
    ("name", "text", "encoding", "is_class"),
    [
        pytest.param("a b.cpp", CPP_CLASS, "utf-8-sig", True, marks=cpp),
        pytest.param("a.CC", CPP_CLASS + CPP_TEST_MAIN, "utf-16", True, marks=cpp),
        pytest.param("a.cpp", CPP_CLASS + "main() {}", "utf-8", True, marks=cpp),
        pytest.param("a.cpp", CPP_PROGRAM, "utf-8", False, marks=cpp),
        pytest.param("my try.java", JAVA_CLASS, "utf-8-sig", True, marks=java),
        pytest.param("a.java", JAVA_PROGRAM, "latin-1", False, marks=java),
        ("a b.py", PYTHON_CLASS, "utf-8-sig", True),
        ("a.py", PYTHON_CLASS + "unittest.main()", "utf-8", True),
        ("a.py", PYTHON_CLASS + "print(int(input()))", "utf-8", True),
        ("a.py", PYTHON_PROGRAM, "utf-16", False),
    ],
    ids=lambda value: str(value)[:12].split("\n")[0],
)
def test_it_passes(stress, name, text, encoding, is_class):
    result = stress(name, text, encoding=encoding)
    assert (result.returncode, result.stderr) == (0, b""), result.stdout
    assert (b"tested: the class FoxAndGo2" in result.stdout) == is_class


@pytest.mark.parametrize(
    ("name", "text"),
    [
        pytest.param("a.cpp", '#include <cstdio>\nint main() { puts("0 0"); }', marks=cpp),
        pytest.param(
            "a.java",
            "package p; public class A { public static void main(String[] a) {"
            'System.out.print("0 0"); } }',
            marks=java,
        ),
        ("a.py", "print(0, 0)"),
    ],
    ids=["cpp", "java", "python"],
)
def test_a_captures_program(stress, name, text):
    assert stress(name, text, problem="captures").stdout.startswith(b"ok: 1 input")


def test_a_classs_printing_is_never_its_answer(stress):
    start = "class FoxAndGo2:\n    def maxKill(self, board):\n        print(3, flush=True)\n"
    assert stress("a.py", start + "        return 7").stdout.startswith(b"wrong answer")
    assert stress("a.py", start + "        exit(0)").stdout.startswith(b"output too short")
    assert b"what it printed:\n  3\n" in stress("a.py", start + "        1 / 0").stdout


@cpp
@pytest.mark.skip_under("wine", reason="it ends a thread whose stack overflows with status 0")
def test_a_stack_overflow_is_named(stress):
    verdict = stress("a.cpp", CPP_RECURSION).stdout.splitlines()[0]
    assert (b"stack overflow" if os.name == "nt" else b"signal 11") in verdict


@cpp
def test_a_large_local_array_fits(stress):
    text = fox("", "volatile char a[40 << 20]; a[0] = 3; return a[0];")
    assert stress("a.cpp", text).stdout.startswith(b"ok: 1 input")


@java
def test_a_java_stack_overflow_is_named(stress):
    text = "class FoxAndGo2 { int maxKill(String[] board) { return maxKill(board) + 1; } }"
    assert b"StackOverflowError" in stress("a.java", text).stdout


@java
def test_a_java_class_finds_the_others_of_its_package(tmp_path):
    home = tmp_path / "srm" / "hard"
    home.mkdir(parents=True)
    start = "package srm.hard; class"
    (home / "Helper.java").write_text(start + " Helper { static int three = 3; }")
    fox = home / "FoxAndGo2.java"
    fox.write_text(start + " FoxAndGo2 { int maxKill(String[] board) { return Helper.three; } }")
    options = ["--source", fox, "--input", "-", "--timeout", 60]
    assert run("stress", "maxkill", *options, stdin="2 o. oo").stdout.startswith(b"ok: 1 input")


@java
def test_a_full_java_heap_is_the_memory_verdict(stress):
    text = "class FoxAndGo2 { int maxKill(String[] board) { return new int[1 << 28].length; } }"
    assert stress("a.java", text).stdout.startswith(b"memory limit exceeded")


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        pytest.param("a b.cpp", "\nint main() { return oops; }", "a b.cpp:2", marks=cpp),
        pytest.param("a b.java", "\nclass A { int x = oops; }", "a b.java:2", marks=java),
        ("a b.py", "\nprint oops", 'a b.py", line 2'),
    ],
    ids=["cpp", "java", "python"],
)
def test_a_compile_error_shows_the_compilers_message(stress, name, text, place):
    result = stress(name, text)
    *log, last = result.stderr.decode().splitlines()
    assert (result.returncode, result.stdout) == (2, b"")
    assert place in "".join(log)
    assert "oops" in "".join(log)
    assert "does not compile" in last


@java
@pytest.mark.parametrize(
    ("name", "parameters"),
    [("Fox", "String[] b"), ("FoxAndGo2", "String b"), ("FoxAndGo2", "String[] b, int n")],
)
def test_java_with_nothing_to_run(stress, name, parameters):
    text = f"class {name} {{ int maxKill({parameters}) {{ return 3; }} }}"
    assert_refused(stress("a.java", text), "no main", "FoxAndGo2 with maxKill(String[])")


@java
@pytest.mark.parametrize("parameter", ["final String b [ ]", "String...b"])
def test_other_spellings_of_a_java_array(stress, parameter):
    text = f"class FoxAndGo2 {{ int maxKill({parameter}) {{ return 3; }} }}"
    assert stress("a.java", text).stdout.startswith(b"ok: 1 input")


def test_a_missing_compiler_is_named(stress, tmp_path):
    assert_refused(stress("a.cpp", "", CXX="no-such-c++ -O1"), "'no-such-c++'", "CXX")
    assert_refused(stress("a.cpp", "", CXX="", PATH=str(tmp_path)), "g++ or clang++")
    assert_refused(stress("a.java", "", PATH=str(tmp_path)), "javac")


@cpp
def test_cxx_may_have_flags(stress):
    text = '#include <cstdio>\nint main() { printf("%ld", __cplusplus == 201103 ? ANSWER : 0L); }'
    assert stress("a.cpp", text, CXX=f"{CXX} -std=c++11 -DANSWER=3L").returncode == 0


def test_the_report_says_when_no_class_was_called(stress):
    text = "class FoxAndGo2:\n    def %s(self, board): return -1"
    assert b"tested: a stdin program" in stress("a.py", text % "max_kill").stdout
    assert b"tested: a stdin program" not in stress("a.py", text % "maxKill").stdout


def fox(members, body, headers=("climits", "string", "vector")):
    return "".join(f"#include <{header}>\n" for header in headers) + (
        f"using namespace std;\nstruct FoxAndGo2 {{ {members}\n"
        f"int maxKill(vector<string> board) {{ {body} }} }};"
    )


@libcxx
def test_a_library_without_bits_stdcxx_gets_ours(stress):
    body = "priority_queue<int> q; q.push(3); cout << setw(set<int>().size()); return q.top();"
    result = stress("a.cpp", fox("", body, ["bits/stdc++.h"]), CXX=LIBCXX)
    assert result.stdout.startswith(b"ok: 1 input"), result.stderr


@cpp
def test_an_uninitialised_member_is_not_zero(stress):
    text = fox("int stones; char large[300 << 20]; int more;", "return 3 + (stones && more);")
    assert b"got '4'" in stress("a.cpp", text).stdout


@posix_only
@sanitizers
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("vector<int> a(board[0].size()); return 3 + (*a.end() == 77);", "heap-buffer-overflow"),
        ("return 3 + (seen[0][board.size()] == 77);", "index 2 out of bounds"),
        ("return 3 + (board[0][board.size() + 1] == 77);", "Assertion"),
        ("int n = INT_MAX - 1; n += (int)board.size(); return 3 + (n == 77);", "integer overflow"),
        ("struct { int n, a[2]; } s[2] = {}, *p = s; return 3 + p->a[board.size()];", "index 2"),
        ("new int[9]; return 3;", "ok: 1 input"),
    ],
    ids=["heap", "member", "string", "overflow", "end-of-a-struct", "leak"],
)
def test_sanitize(stress, body, words):
    if words == "Assertion" and sys.platform == "darwin":
        pytest.skip("libc++ checks an index only from version 18, and prints no message")
    report = stress("a.cpp", fox("int seen[2][2] = {};", body), "--sanitize").stdout.decode()
    assert words in report
    assert words.startswith("ok") or (report.startswith("crash") and "a.cpp:6" in report)


@cpp
@pytest.mark.parametrize("names", [("FoxAndGo", "maxKill"), ("FoxAndGo2", "maxkill")])
def test_a_misnamed_cpp_class_or_method(stress, names):
    result = stress("a.cpp", "struct {} {{ int {}() {{ return 3; }} }};".format(*names))
    assert_refused(result, "no main", "no class FoxAndGo2 with maxKill(vector<string>)")


@cpp
def test_a_missing_definition_is_not_taken_for_a_missing_main(stress):
    result = stress("a.cpp", fox("static int domain[9];", "return domain[board.size()];"))
    assert b"domain" in result.stderr
    assert b"does not compile" in result.stderr


@cpp
def test_main_may_come_from_a_header(stress, tmp_path):
    (tmp_path / "m.h").write_text('#include <cstdio>\nint main() { puts("3"); }')
    assert stress("a.cpp", '#include "../m.h"').returncode == 0


@posix_only
@pytest.mark.parametrize(("name", "advice"), [("a.java", "a JDK"), ("a.cpp", "a C++ compiler")])
def test_a_stub_is_not_taken_for_a_compile_error(stress, tmp_path, name, advice):
    for stub in (tmp_path / tool for tool in ("javac", "java", "g++")):
        stub.write_text("#!/bin/sh\necho Unable to locate a runtime >&2; exit 1")
        stub.chmod(0o755)
    assert_refused(stress(name, "", PATH=str(tmp_path), CXX=""), f"not work: install {advice}")
