import csv
import json
import shlex
import sys
from pathlib import Path

import pytest

from game.classroom.mazes import groups
from game.cli import main
from tests.classroom.programs import FUNCTION, STACK, WRONG


def test_json_for_a_folder(saved, capsys):
    saved(FUNCTION, "class/a.py")
    saved(WRONG["no-route/zero"], "class/b.py")
    saved("", "class/notes.txt")
    assert main(["check", "class", "--json"]) == 1
    right, wrong = json.loads(capsys.readouterr().out)
    assert (Path(right["file"]), right["passed"], right["cause"]) == (Path("class/a.py"), True, None)
    assert (wrong["passed"], wrong["cause"], wrong["expected"], wrong["got"]) == (False, "no-route", None, 0)
    assert wrong["maze"] == ["#####", "#S#G#", "#####"]
    assert wrong["groups"]["no-route"]["passed"] == 0 < wrong["groups"]["walled"]["passed"]


def test_the_class_list_holds_japanese_and_no_formula(saved):
    names = ["=1+1.py", "＠山田.py", " +a.py", "鈴木, 花子.py"]
    for name in names:
        saved("def solve(maze): raise OSError('a\\n=2')", name)
    main(["check", *names, "--csv", "list.csv", "--lang", "ja"])
    assert Path("list.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    _, *rows = csv.reader(Path("list.csv").read_text("utf-8-sig").splitlines())
    assert [row[0] for row in rows] == ["'=1+1.py", "'＠山田.py", "' +a.py", "鈴木, 花子.py"]
    assert [row[8].startswith("'") for row in rows] == [True, True, True, False]


@pytest.mark.parametrize(
    "source", ["input(); print('\\x1b[2J')", "def solve(maze): raise OSError('\x1b[2J')"]
)
def test_control_characters_are_shown_as_text(saved, capsys, source):
    style = "function" if "solve" in source else "script"
    main(["check", str(saved(source, "\u202eprogram.py")), "--style", style])
    out = capsys.readouterr().out
    assert "\\x1b[2J" in out and out.replace("\n", "").isprintable()


def test_a_failure_shows_the_maze_and_both_answers(saved, capsys):
    assert main(["check", str(saved(STACK))]) == 1
    words = " ".join(capsys.readouterr().out.split())
    assert "(stack)" in words and "#### #S.# #..# #G.# #### Right answer 2 Its answer 4" in words


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_starter_runs_and_is_never_overwritten(capsys, language):
    assert main(["check", "--starter", "mine.py", "--lang", language]) == 0
    assert Path("mine.py").read_text("utf-8").isascii() == (language == "en")
    capsys.readouterr()
    assert main(["check", "mine.py", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)[0]["style"] == "function"
    Path("mine.py").write_text("mine")
    assert (main(["check", "--starter", "mine.py"]), Path("mine.py").read_text()) == (2, "mine")


@pytest.mark.parametrize("arguments", [["a.txt", "--run", "{python}"], ["--run", "{python} a.txt"]])
def test_run_takes_any_command(saved, capsys, monkeypatch, arguments):
    few = {group: mazes[:1] for group, mazes in groups().items()}  # Each maze costs a process.
    monkeypatch.setattr("game.classroom.mazes.groups", lambda: few)
    saved("import sys; print(*sys.argv[1:], input()); sys.exit('Error: ' + input())", "a.txt")
    python = shlex.quote(sys.executable) + " -S"
    assert (
        main(["check", "--json", "--style", "command", *(each.format(python=python) for each in arguments)])
        == 1
    )
    (report,) = json.loads(capsys.readouterr().out)
    assert (report["style"], report["cause"], report["got"]) == ("command", "crash", "Error: 2 2")


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["absent.py"],
        ["empty"],
        ["a.c"],
        ["a.py", "--csv", "a.py"],
        ["a.py", "--csv", "absent/list.csv"],
        ["a.py", "--csv", "grades.xlsx"],
        ["a.py", "--feedback", "a.c"],
        ["a.py", "--assignment", "Maze"],
        ["a.py", "--starter", "b.py"],
        ["a.c", "--run", "no-such-command"],
        ["a.c", "--run", "'open"],
        ["a.c", "--run", ""],
    ],
)
def test_bad_input_is_refused_before_anything_runs(saved, capsys, arguments):
    saved(FUNCTION, "a.py")
    saved("", "a.c")
    Path("empty").mkdir()
    assert main(["check", *arguments]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), Path("a.py").read_text()) == ("", 1, FUNCTION)


def test_replacing_the_class_list_is_said(saved, capsys):
    saved("old", "list.csv")
    main(["check", str(saved(FUNCTION)), "--groups", "walled", "--csv", "list.csv"])
    assert "replaced list.csv" in capsys.readouterr().err


def test_the_table_and_the_list_have_the_remarks_and_no_score_for_an_unknown_style(saved, capsys):
    saved(WRONG["no-route/zero"], "class/basics.py")
    saved("import meiro\ndef solve(maze):\n    return meiro.solve(meiro.load(maze))\n", "class/borrows.py")
    saved("print('Hello')", "class/greets.py")
    main(["check", "class", "--csv", "list.csv"])
    basics, borrows, greets = capsys.readouterr().out.splitlines()[-5:-2]
    assert "right on walled mazes" in basics and "passed, uses Meiro's own search" in borrows
    assert greets.split()[:5] == ["greets", "-", "-", "-", "-"]
    _, basics, borrows, greets = csv.reader(Path("list.csv").read_text("utf-8-sig").splitlines())
    assert "right on walled mazes" in basics[7] and "Meiro's own search" in borrows[7]
    assert (greets[2:6], greets[-2]) == (["", "", "", ""], "")


def test_each_pupil_gets_a_page_of_their_own_in_which_their_text_is_text(saved):
    saved("def solve(maze):\n    print('<img src=x>')\n    raise OSError('<script>')", "class/&lt;Ito.py")
    saved(FUNCTION, "class/Sato.py")
    saved(STACK, "class/sato.pyw")
    main(["check", "class", "--feedback", "out/pages", "--groups", "walled"])
    pages = {path.name: path.read_text("utf-8") for path in Path("out/pages").iterdir()}
    assert sorted(pages) == ["&lt;Ito.html", "Sato.html", "sato (2).html"]
    page = pages["&lt;Ito.html"]
    assert all(text in page for text in ("&amp;lt;Ito", "&lt;script&gt;", "&lt;img src=x&gt;", "<svg"))
    assert not any(text in page for text in ("<script", "<img", "Sato", str(Path.cwd())))
    assert "Right on all 26 mazes" in pages["Sato.html"]
