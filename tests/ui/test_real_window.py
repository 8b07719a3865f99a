"""The real program in a real window, under Xvfb, with keys from xdotool."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import closing

import pytest

from game.core.generate.recipe import Recipe
from game.core.search.solving import solve
from game.storage.database import Database
from game.storage.files import database_path
from game.storage.runs import RunStore
from tests.support import ROOT, loaded, meiro, sampled, virtual_display

KEYS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}
EASY = ["--level", "easy", "--seed", "1", "--edition", "1"]  # which begins in the top left corner
ROUTE = solve(Recipe("easy", 1, edition=1).build())


def plain_environment():
    names = ("SDL_", "PYGAME_", "WAYLAND_", "DISPLAY", "XDG_RUNTIME_DIR")
    return {name: value for name, value in os.environ.items() if not name.startswith(names)}


def eventually(probe):
    deadline = time.monotonic() + 30
    while not (found := probe()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return found


class Desktop:
    def __init__(self, display):
        self.environment = plain_environment() | {"DISPLAY": display}
        self.games = []

    def tool(self, *command):
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, check=False
        ).stdout

    def start(self, *arguments):
        command = [sys.executable, ROOT / "main.py", *arguments]
        game = subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        self.games.append(game)
        window = eventually(
            lambda: self.tool("xdotool", "search", "--onlyvisible", "--pid", str(game.pid)).split()
        )[0]
        self.tool("xdotool", "windowfocus", "--sync", window)
        assert self.tool("xdotool", "getwindowname", window) == "Meiro\n"
        time.sleep(0.5)  # SDL takes a moment to believe that it has the focus
        return game

    def press(self, *keys, apart=40):
        self.tool("xdotool", "key", "--delay", str(apart), *(KEYS.get(key, key) for key in keys))


@pytest.fixture
def desktop():
    if sys.platform != "linux":
        pytest.skip("pygame uses X11 only on Linux")
    if missing := [tool for tool in ("Xvfb", "xdotool", "setxkbmap", "xclip") if not shutil.which(tool)]:
        reason = f"needs {', '.join(missing)}"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with virtual_display() as display:
        desktop = Desktop(display)
        yield desktop
        for game in desktop.games:
            game.kill()
            game.communicate()


def records():
    return json.loads(meiro("records", "--json").stdout)


def saved_run():
    with closing(Database(database_path())) as database:
        store = RunStore(database)
        record = store.latest_unfinished()
        return loaded(store, record) if record else None


@pytest.mark.parametrize("apart", sampled([10, 40], every=2))
def test_a_whole_game_loses_no_press_and_prints_nothing(desktop, apart):
    game = desktop.start(*EASY)
    there_and_back = ROUTE[0] + {"R": "L", "D": "U"}[ROUTE[0]]
    desktop.press("U", "L", *there_and_back * 10, *ROUTE, apart=apart)
    (record,) = eventually(records)
    assert (record["level"], record["moves"], record["par"]) == ("easy", len(ROUTE) + 20, len(ROUTE))
    assert record["hinted"] is False
    desktop.press("m", "Escape", "Return")
    assert (game.communicate(timeout=30)[0], game.returncode) == (b"", 0)


def test_after_kill_9_enter_continues(desktop):
    game = desktop.start(*EASY)
    desktop.press("h", *ROUTE[:12])
    eventually(lambda: (run := saved_run()) and run.moves == 12)
    game.kill()
    game.wait()
    desktop.start()
    desktop.press("Return", "z", *ROUTE[11:])
    (record,) = eventually(records)
    assert (record["moves"], record["hinted"], record["undone"]) == (len(ROUTE), True, True)


@pytest.mark.sweep
@pytest.mark.parametrize("layout", sampled(["fr", "ru"], every=2))
def test_keys_on_other_layouts(desktop, layout):
    desktop.tool("setxkbmap", layout)
    desktop.start(*EASY)
    positions = {"U": "25", "L": "38", "D": "39", "R": "40", "hint": "43", "undo": "52"}  # X keycodes
    desktop.press(*(positions[key] for key in ("hint", ROUTE[0], "undo", *ROUTE)))
    (record,) = eventually(records)
    assert (record["moves"], record["hinted"], record["undone"]) == (len(ROUTE), True, True)


@pytest.mark.sweep
def test_a_result_is_copied_and_its_code_pasted(desktop, tmp_path):
    desktop.start(*EASY, "--lang", "ja")
    desktop.press(*ROUTE, "c")
    shared = eventually(lambda: desktop.tool("xclip", "-o", "-selection", "clipboard"))
    assert re.fullmatch("Meiro · かんたん · ★★★\n.*\nコード: [-0-9A-Z]+", shared)
    (tmp_path / "message").write_text(f"{shared} どう？", "utf-8")
    command = ["xclip", "-quiet", "-selection", "clipboard", tmp_path / "message"]
    desktop.games.append(subprocess.Popen(command, env=desktop.environment, stderr=subprocess.DEVNULL))
    eventually(lambda: "どう" in desktop.tool("xclip", "-o", "-selection", "clipboard"))
    desktop.press("m", "ctrl+v")

    def has_opened():  # keys do nothing while the maze opens
        desktop.press(ROUTE[0], "z")
        return saved_run()

    eventually(has_opened)
    desktop.press(*ROUTE)
    eventually(lambda: len(records()) == 2)
    first, second = records()
    assert first["code"] == second["code"] == shared.split()[-1]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_bad_input():
    done = meiro(env=plain_environment())
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "meiro: no display: the game needs a desktop to open its window\n"
