import json
import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from game.cli import main
from game.cli import terminal as progress
from game.core import codes
from game.core.generate.recipe import Recipe
from game.core.search.solving import solve
from game.storage.database import Database
from game.storage.files import database_path
from game.storage.runs import RunStore
from tests.support import ROOT, meiro, run_of

MAZE = "#####\n#S..#\n###.#\n#G..#\n#####\n"


def test_generate_prints_the_games_maze_and_nothing_else(capsys):
    assert main(["generate", "--level", "hard", "--seed", "7"]) == 0
    assert capsys.readouterr() == (f"{Recipe('hard', 7, edition=2).build()}\n", "")


@pytest.mark.parametrize("size", ["9x5", "9X5", "9×5", "９ｘ５"])
def test_a_size_is_width_then_height(capsys, size):
    main(["generate", "--size", size, "--method", "prim", "--loops", "0.5"])
    assert re.fullmatch(r"([#.SG]{9}\n){5}", capsys.readouterr().out)


def test_flags_count_before_the_command_too(capsys):
    main(["--seed", "7", "--level", "easy", "generate"])
    assert capsys.readouterr().out == f"{Recipe('easy', 7, edition=2).build()}\n"


def test_solve_json():
    done = meiro("solve", "-", "--json", input=MAZE)
    assert (done.returncode, json.loads(done.stdout)) == (0, {"moves": 6, "route": "RRDDLL"})


def test_no_route_is_an_answer():
    done = meiro("solve", "-", "--json", input="S#G")
    assert (done.returncode, json.loads(done.stdout), done.stderr) == (1, {"moves": None, "route": None}, "")
    assert meiro("solve", "-", input="S#G").stdout == "STA###GOA\nno route\n"


def test_solve_in_a_pipe_is_plain():
    assert meiro("solve", "-", input="S.G\n.##").stdout == "STA * GOA\n   ######\n2 moves\n"


@pytest.mark.parametrize("no_color", ["", "1"])
def test_solve_in_a_terminal_is_coloured_unless_asked_not_to_be(tmp_path, no_color):
    pty = pytest.importorskip("pty")
    (tmp_path / "maze.txt").write_text(MAZE)
    screen, terminal = pty.openpty()
    command = [sys.executable, ROOT / "main.py", "solve", tmp_path / "maze.txt"]
    subprocess.run(
        command, stdout=terminal, env=os.environ | {"TERM": "xterm", "NO_COLOR": no_color}, check=True
    )
    os.close(terminal)
    shown = ""
    while "moves" not in shown:
        shown += os.read(screen, 4096).decode()
    os.close(screen)
    green, yellow, red = "42m###", "103m * ", "41mSTA"
    assert [colour in shown for colour in (green, yellow, red, "\x1b")] == [not no_color] * 4


def test_records(capsys):
    assert main(["records", "--json"]) == 0
    assert capsys.readouterr().out == "[]\n"
    hinted = run_of("S.G", "RLRR", "hard")
    hinted.hinted = True
    with closing(Database(database_path())) as database:
        for run in (run_of("S.G", "RR"), hinted, run_of("S.G", "R")):
            RunStore(database).save(run)
    main(["records", "--json"])
    entries = json.loads(capsys.readouterr().out)
    assert [(e["level"], e["moves"], e["par"]) for e in entries] == [("hard", 4, 2), ("easy", 2, 2)]
    assert entries[0]["hinted"] is True
    assert entries[1]["hinted"] is False
    main(["records"])
    assert re.search(r"Hard +4 +2 +0:00 +\* +hinted\n.*Easy +2 +2 +0:00 +\*\*\*\n", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("generate --size 10x11", "even"),
        ("generate --size 3x3", "too small"),
        ("generate --size 99999x99999", "too large"),
        ("generate --size big", "31x19"),
        ("generate --size 9x9 --loops 2", "0 to 1"),
        ("generate --size 9x9 --level easy", "not both"),
        ("generate --method prim", "need --size"),
        ("generate --level insane", "unknown level 'insane'"),
        ("generate --seed -1", "seed"),
        ("generate --seed x", "--seed"),
        ("--level insane", "unknown level"),
        ("--seed 3", "need --level"),
        ("--edition 2", "need --level"),
        ("generate --edition 4", "--edition"),
        ("generate --puzzle dog", "unknown puzzle"),
        ("generate --puzzle ice --grade 6", "1 to 5"),
        ("--grade 2", "needs --puzzle"),
        ("--puzzle ice --level easy", "leave out"),
        ("--lang fr", "--lang"),
        ("solve missing.txt", "missing.txt: no such file"),
        ("solve \x1b[2J", r"\x1b[2J: no such file"),
        ("solve .", "takes one maze"),
        ("solve", "required"),
        ("generate --daily 2030-02-30", "not a date"),
        ("generate --daily --seed 1", "leave out"),
        ("solve 100-001-000", "typo"),
        ("dance", "invalid choice"),
    ],
)
def test_bad_input_exits_2_with_one_line(capsys, arguments, cause):
    assert main(arguments.split()) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


@pytest.mark.parametrize("arguments", [["generate"], ["solve", "-"], ["records"], ["--help"]])
def test_commands_without_a_window_do_not_import_pygame(arguments):
    done = meiro(*arguments, input=MAZE, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert "game.cli" in done.stderr
    assert "pygame" not in done.stderr


def test_a_closed_pipe_is_no_error():
    command = [sys.executable, ROOT / "main.py", "generate", "--size", "401x401"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("maze", "route", "status", "expected"),
    [
        ("..S..G", "llrr rrr", 0, (True, 7, 3, [{"move": 1, "cost": 4}])),
        ("..S..G", "RL", 0, (False, 2, 3, [{"move": 2, "cost": 2}])),
        ("meiro 1\n\nS~~~.G", "RR", 0, (True, 2, 2, [])),
        ("S.#G", "R", 1, (False, 1, None, [])),
    ],
)
def test_score(maze, route, status, expected):
    done = meiro("score", "-", route, "--json", input=maze)
    fields = dict(zip(["finished", "moves", "par", "mistakes"], expected, strict=True))
    assert (done.returncode, json.loads(done.stdout)) == (status, fields | {"proven": True})


def test_score_in_words():
    assert meiro("score", "-", "LRRR", input=".S.G").stdout == (
        "4 moves, par 2, 2 over\nmove 1: right was shorter, +2\n1 shortest route\n"
    )


def test_score_names_the_move_that_walks_into_a_wall():
    done = meiro("score", "-", "RRR", input=MAZE)
    assert (done.returncode, done.stderr) == (2, "meiro: move 3 (R) walks into a wall\n")


def test_a_code_stands_for_its_maze(capsys):
    recipe = Recipe("easy", 1, edition=1)
    main(["solve", codes.encode(recipe).lower(), "--json"])
    assert json.loads(capsys.readouterr().out)["route"] == solve(recipe.build())


def test_a_maze_too_wide_for_the_terminal_gets_its_answer_and_a_pointer(monkeypatch, capsys, tmp_path):
    (tmp_path / "wide").write_text("S" + "." * 79 + "G")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["solve", "wide"]) == 0
    pointer, answer = capsys.readouterr().out.splitlines()
    assert ("meiro export" in pointer, answer) == (True, "80 moves")


@pytest.mark.parametrize("no_colour", ["", "1"])
@pytest.mark.parametrize(("columns", "tile"), [(87, 3), (80, 2), (57, 1)])
def test_classic_is_printed_as_wide_as_the_terminal_allows(monkeypatch, capsys, columns, tile, no_colour):
    main(["generate", "--level", "classic", "--seed", "1"])
    Path("classic").write_text(maze := capsys.readouterr().out)
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("NO_COLOR", no_colour)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["solve", "classic"]) == 0
    *rows, answer = re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out).splitlines()
    assert {len(row) for row in rows} == {29 * tile}
    assert [re.sub("[ *]", ".", row[::tile]) for row in rows] == maze.split()
    assert "".join(rows).count("*") == int(answer.split()[0]) - 1


@pytest.mark.parametrize("is_terminal", [False, True])
def test_progress_is_shown_on_a_terminal_only(monkeypatch, capsys, is_terminal):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    main(["generate", "--size", "401x401", "--method", "prim"])
    printed = capsys.readouterr()
    assert (set(printed.out), "Building" in printed.err) == (set("#.SG\n"), is_terminal)


def test_the_flags_settle_a_code_as_they_do_a_file(capsys):
    assert main(["solve", "100-000-12M", "--start", "1,2", "--goal", "(1, 1)", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"moves": 1, "route": "L"}
