import json
from xml.etree import ElementTree

from support import assert_refused, corpus, corpus_cases, run

KO = "(;SZ[4]PB[Black]AB[ba][ab]AW[ca][bb];W[aa];B[ba];W[aa])"


def games(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_of_a_record_on_stdin():
    (game,) = games(run("replay", "--json", "--move", 2, "--rules", "japanese", stdin=KO))
    assert game == {
        "file": "<stdin>",
        "game": 1,
        "shape": [4, 4],
        "info": {"SZ": "4", "PB": "Black", "AB": "ba,ab", "AW": "ca,bb"},
        "moves": 2,
        "removed": [1, 1],
        "captures": [[1, 0], [0, 1]],
        "board": [".xo.", "xo..", "....", "...."],
        "turn": "white",
        "pass_alive": {"black": [], "white": []},
        "rules": "japanese",
        "forbidden": {"move": 2, "reason": "ko", "point": [0, 1]},
        "warnings": [],
    }


def test_the_summary_shows_the_board_and_the_verdict():
    assert (
        b"move 2 (Black B4) is forbidden: ko" in run("replay", "--rules=chinese", stdin=KO).stdout
    )
    alive = run("replay", stdin="(;SZ[3:2]AB[ba][ab:cb])").stdout.decode()
    assert "2 . X .\n1 X X X\n" in alive
    assert "4 black, 0 white" in alive


def test_a_move_beyond_the_end_is_an_error():
    assert_refused(run("replay", "--move", 4, stdin=KO), "<stdin>: game 1", "0 to 3")


def test_bad_files_and_games_are_reported_and_the_rest_is_read(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "a.sgf").write_text("(;B[aa]")
    (tmp_path / "b.SGF").write_text("(;B[aa];W[aa])" + KO)
    (tmp_path / "deep/c.sgf").write_text(KO)
    (tmp_path / "notes.txt").write_text("not a record")
    result = run("replay", tmp_path, tmp_path / "missing.sgf", "--json")
    assert [(game["file"][-5:], game["game"]) for game in games(result)] == [
        ("b.SGF", 2),
        ("c.sgf", 1),
    ]
    cut, occupied, missing = result.stderr.decode().splitlines()
    assert "a.sgf: game 1: line 1: the file is cut short" in cut
    assert "b.SGF: game 1: move 2" in occupied
    assert "missing.sgf" in missing
    assert result.returncode == 2


def test_a_folder_without_records_is_an_error(tmp_path):
    assert_refused(run("replay", tmp_path), "no .sgf files")


def test_svg_without_its_file_name_spares_the_first_record(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.sgf").write_text(KO)
    assert_refused(run("replay", "--svg", "a.sgf", "b.sgf", cwd=tmp_path), "not a record")
    assert (tmp_path / "a.sgf").read_text() == KO


def test_names_stay_text(tmp_path):
    name = '\x1b[2J<script>&"\x9b\u202e\x00'
    record = f"(;SZ[2]PB[{name}])"
    shown = run("replay", "--svg", tmp_path / "out.svg", stdin=record).stdout.decode()
    assert shown.replace("\n", "").isprintable()
    texts = [node.text for node in ElementTree.parse(tmp_path / "out.svg").findall(".//{*}text")]
    assert any('\\x1b[2J<script>&"' in text for text in texts)
    assert games(run("replay", "--json", stdin=record))[0]["info"]["PB"] == name


def test_the_whole_corpus():
    result = run("replay", corpus("sgf"), "--json")
    found = {(game["file"], game["game"]): game for game in games(result)}
    for case in corpus_cases("sgf/expected.jsonl"):
        for number, expected in enumerate(case["games"], 1):
            game = found.pop((str(corpus("sgf") / case["file"]), number))
            assert {key: game[key] for key in expected} == expected
    assert (found, result.returncode, result.stderr) == ({}, 0, b"")
