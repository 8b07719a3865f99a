import math
import os
import time
from concurrent.futures import CancelledError
from pathlib import Path

import pytest

from game.classroom.checking import Cancelled
from game.classroom.screens.beside_bfs import ROOMY_SEED, roomy_maze
from game.ui.canvas import Canvas
from tests.ui.programs import DOES_NOT_COMPILE, QUEUE, STACK, check, finish, open_screen, replay, start


@pytest.fixture
def shown(game, monkeypatch):
    def texts():
        placed = []
        with monkeypatch.context() as patch:
            patch.setattr(Canvas, "place_text", lambda canvas, text, *rest: placed.append(text))
            game.app.draw()
        return " ".join(placed)

    return texts


@pytest.fixture(autouse=True)
def unconfinable(monkeypatch):
    """As on Windows. These tests see that a program has run by what it leaves outside its folder."""
    monkeypatch.setattr("game.classroom.screens.check.can_confine", lambda: False)


def leaves_a_mark():
    return f"open({str(Path('mark').absolute())!r}, 'w').close()\n"


def start_endless(game):
    """Return the job, and the id of the process in which the program is waiting."""
    note = Path("pid").absolute()
    source = f"import os, time\nopen({str(note)!r}, 'w').write(str(os.getpid()))\ntime.sleep(60)\n"
    job = start(game, source).checking.job
    while not (note.exists() and note.read_text()):
        assert not job.is_done
        time.sleep(0.01)
    return job, int(note.read_text())


def test_a_file_runs_only_after_a_yes_and_is_asked_about_once(game):
    Path("mine.py").write_text(leaves_a_mark())
    game.click("learn", "check", "choose", "entry 1")
    assert game.scene.title == "Run this program?" and "delete your files" in game.scene.text
    game.press("return", "escape")  # the focus begins on Cancel
    assert game.scene.checking is None
    assert not Path("mark").exists()
    game.drop("mine.py")
    game.pad("DPAD_RIGHT", "A")
    finish(game, game.scene.checking)
    assert Path("mark").exists()
    game.press("escape")
    game.drop("mine.py")
    assert game.screen == "CheckProgram"
    Path("other.py").write_text("")
    game.drop("other.py")
    assert game.screen == "Dialog"


def test_a_maze_in_a_py_file_still_opens_as_a_maze_and_never_runs(game):
    Path("maze.py").write_text("maze = [['S', 0, 0], [1, 1, 'G']]\n")
    game.drop("maze.py")
    assert game.run.par == 3
    Path("mine.py").write_text(leaves_a_mark() + QUEUE)
    game.drop("mine.py")
    assert game.scene.title == "Run this program?"
    game.press("escape")
    assert game.screen == "Play"
    assert not Path("mark").exists()


@pytest.mark.parametrize("name", ["missing.py", "folder.py", "notes.txt"])
def test_what_is_not_a_program_is_refused(game, name):
    Path("folder.py").mkdir()
    Path("notes.txt").write_text("")
    open_screen(game)
    game.scene.offer(Path(name))
    assert game.scene.title == "This program can't be checked"


def test_the_starter_is_written_once_and_can_be_checked(game):
    open_screen(game)
    game.click("starter", "choose")
    assert "def solve(maze)" in Path("my_search.py").read_text()
    game.click("Check it")
    assert game.scene.title == "Run this program?"
    game.press("escape", "escape")
    game.drop("my_search.py")  # its example is a maze, so both ways of opening it are offered
    game.click("Check it", "Run it")
    assert game.screen == "CheckProgram"
    game.press("escape")
    Path("my_search.py").write_text("my work")
    open_screen(game)
    game.click("starter", "choose")
    assert "already exists" in game.scene.text
    assert Path("my_search.py").read_text() == "my work"


def test_a_stack_is_shown_its_answer_and_its_dive_until_it_is_fixed(game, shown):
    report = check(game, STACK)
    for text in (
        "not always the shortest",
        f"{report.got} moves",
        f"{report.expected} moves",
        "No outer wall",
    ):
        assert text in shown()
    own, bfs = replay(game)
    assert own.furthest[40] > 1.5 * bfs.furthest[40]
    assert own.answer.moves > 2 * bfs.answer.moves
    assert "80 moves" not in shown()
    game.press("end")
    assert "80 moves" in shown()
    game.click("maze")
    finish(game, game.scene.reading)
    assert [view.answer.moves for view in game.scene.views] == [report.got, report.expected]

    Path("mine.py").write_text(QUEUE)
    finish(game, game.scene.reading)
    assert game.scene.views[0].answer.moves == report.expected
    game.press("escape")
    finish(game, game.scene.checking)
    assert "Right on all" in shown()
    own, bfs = replay(game)
    assert own.board.maze == roomy_maze(ROOMY_SEED)
    assert own.tiles[: len(bfs.tiles)] == bfs.tiles


def test_a_save_by_rename_and_a_file_that_comes_back(game, shown):
    check(game, DOES_NOT_COMPILE)
    assert "mine.py, line 1 def solve(maze) SyntaxError" in shown()
    assert "replay" not in game.widgets()
    assert game.app.rest() == math.inf

    Path("new").write_text("\n" + DOES_NOT_COMPILE[:-1])  # the size and the time stay the same
    os.utime("new", ns=(0, Path("mine.py").stat().st_mtime_ns))
    Path("new").replace("mine.py")
    finish(game, game.scene.checking)
    assert "mine.py, line 2" in shown()

    Path("mine.py").unlink()
    game.wait(0.5, frame=0.25)
    assert "gone" not in game.status()
    game.wait(2, frame=0.25)
    assert "gone" in game.status()
    assert game.app.rest() == math.inf
    Path("mine.py").write_text("\n\n" + DOES_NOT_COMPILE)
    finish(game, game.scene.checking)
    assert "mine.py, line 3" in shown()


def test_a_save_during_a_check_begins_it_again(game, shown):
    job, _ = start_endless(game)
    Path("mine.py").write_text(DOES_NOT_COMPILE)
    finish(game, game.scene.checking)
    assert job.is_cancelled
    assert "SyntaxError" in shown()


@pytest.mark.skipif(os.name == "nt", reason="signal 0 tests for a process only on POSIX")
@pytest.mark.parametrize("leave", [lambda game: game.press("escape"), lambda game: game.app.close()])
def test_leaving_ends_the_program(game, leave):
    job, pid = start_endless(game)
    leave(game)
    with pytest.raises((Cancelled, CancelledError)):
        job.result()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.parametrize("answer", [r"'\0\n'", "[(0, 0), (10**9, -5)]", "'U' * 5000", "10**300"])
def test_any_answer_can_be_drawn(game, shown, answer):
    check(game, f"def solve(maze):\n    return {answer}\n")
    assert "The right answer" in shown()
    replay(game)
    game.press("end")
    assert "No search was seen" in shown()


def test_a_script_that_prints_text_of_no_width_is_shown_without_a_replay(game, shown):
    check(game, "input()\nprint('\\ufe0f')\n")
    game.click("script")
    finish(game, game.scene.checking)
    assert "The last line that it prints" in shown()
    assert "replay" not in game.widgets()


def test_a_group_can_be_left_out_and_the_input_and_prints_are_shown(game, shown):
    report = check(
        game, QUEUE + "\nright = solve\ndef solve(maze):\n    print('hello')\n    return right(maze) or 0\n"
    )
    assert "all that most courses ask" in shown()
    game.click("input")
    assert "hello" in shown() and report.input.splitlines()[1] in shown()
    game.press("escape")
    for group in ("no-route", "no-outer-wall"):
        game.click(group)
        finish(game, game.scene.checking)
    assert "Right on all 30 mazes" in shown() and "Not counted" in shown()


def test_a_file_of_no_style_is_shown_them_all(game, shown):
    check(game, "x = 1")
    assert "110" in shown() and "starter" in game.widgets()
