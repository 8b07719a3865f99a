"""The archive in dist/, unpacked into an awkward folder and used as a player would."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from scripts.build_portable import archive_path
from tests.support import meiro

pytestmark = pytest.mark.skipif(
    not os.environ.get("MEIRO_TEST_PORTABLE"),
    reason="set MEIRO_TEST_PORTABLE=1 after making a portable build",
)

PUPILS_PROGRAM = """
import array, bisect, collections.abc, concurrent.futures, copy, csv, dataclasses, datetime, decimal, doctest
import enum, fractions, functools, graphlib, hashlib, heapq, itertools, logging, math, operator, os.path
import pprint, queue, random, re, statistics, string, sys, threading, time, timeit, typing, unittest.mock
import email.mime.text, html.parser, http.cookies, importlib.resources, json.tool, logging.config
import logging.handlers, sqlite3, urllib.parse, wsgiref.util, xml.dom.minidom, xml.etree.ElementTree, xml.sax
import meiro, numpy
from concurrent.futures import ThreadPoolExecutor
from 手伝い import ANSWER

assert sys.flags.utf8_mode and not sys.flags.hash_randomization and ANSWER == 42
assert xml.dom.minidom.parseString("<maze/>").documentElement.tagName == "maze"

@dataclasses.dataclass
class Visit:
    tile: tuple
    moves: int

def solve(maze):
    tiles = {(r, c): tile for r, row in enumerate(maze) for c, tile in enumerate(row) if tile != 1}
    waiting = collections.deque(Visit(at, 0) for at in tiles if tiles[at] == "S")
    while waiting:
        visit = waiting.popleft()
        if (tile := tiles.pop(visit.tile, None)) == "G":
            return visit.moves
        if tile is not None:
            r, c = visit.tile
            waiting += [Visit(at, visit.moves + 1) for at in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))]

random.choice([exit, quit])()
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("portable") / "迷路 の 授業"
    place.mkdir()
    if sys.platform == "win32":
        shutil.unpack_archive(archive_path(), place)
    else:  # Both systems' tar keeps links and modes, and that of macOS reads zip.
        subprocess.run(["tar", "-xf", archive_path()], cwd=place, check=True)
    (only,) = place.iterdir()
    yield only
    shutil.rmtree(place, ignore_errors=True)


@pytest.fixture
def program(folder):
    return folder / ("meiro.com" if sys.platform == "win32" else "meiro")


def without_python():
    """The environment of a computer that has no Python."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "LD_"))}
    return kept | {"PATH": os.environ["SYSTEMROOT"] if sys.platform == "win32" else os.defpath}


def run(*command, given=""):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120}
    return subprocess.run(command, input=given, env=without_python(), check=False, **options)


def test_commands_pipe_and_give_the_same_maze_as_the_source(program):
    made = run(program, "generate", "--level", "easy", "--seed", "1").stdout
    assert made == meiro("generate", "--level", "easy", "--seed", "1").stdout
    solved = run(program, "solve", "-", "--lang", "ja", given=made)
    assert "28手" in solved.stdout.splitlines() and solved.returncode == 0


def test_failures_have_their_exit_codes(program):
    assert run(program, "solve", "-", given="S#G\n.#.\n").returncode == 1
    missing = run(program, "solve", "ない.txt")
    assert missing.returncode == 2 and "ない.txt" in missing.stderr


def test_pictures_and_worksheets_are_written_and_read(program, tmp_path):
    maze = meiro("generate", "--level", "easy", "--seed", "1").stdout
    assert run(program, "export", "-", "迷路.png", given=maze).returncode == 0
    assert len(json.loads(run(program, "solve", "迷路.png", "--json").stdout)["route"]) == 28
    assert run(program, "sheet", "a.pdf", "--level", "easy", "--count", "1").returncode == 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


TRUSTED = ["--unconfined"] if sys.platform == "win32" else []


def test_check_runs_a_program_that_uses_the_standard_library(program, tmp_path):
    (tmp_path / "手伝い.py").write_text("ANSWER = 42")
    (tmp_path / "花子 の.py").write_text(PUPILS_PROGRAM, "utf-8")
    passed = run(program, "check", "花子 の.py", *TRUSTED)
    assert passed.returncode == 0, passed.stdout + passed.stderr
    (tmp_path / "wrong.py").write_text("def solve(maze):\n    return 1 / 0")
    failed = run(program, "check", "wrong.py", *TRUSTED)
    assert failed.returncode == 1 and "ZeroDivisionError" in failed.stdout


def test_the_game_opens_a_dropped_file_and_keeps_its_data_beside_itself(folder, tmp_path, monkeypatch):
    monkeypatch.delenv("MEIRO_HOME")
    (data := folder / "meiro-data").mkdir()
    (dropped := tmp_path / "迷路.txt").write_text("S..\n.#G\n")
    environment = without_python() | {"SDL_VIDEO_DUMMY_SAVE_FRAMES": "1"}  # into the working folder
    deadline = time.monotonic() + 60
    program = folder / ("meiro.exe" if sys.platform == "win32" else "meiro")
    with subprocess.Popen([program, dropped], env=environment) as game:
        try:
            while not (any(tmp_path.glob("*.bmp")) and (data / "meiro.db").exists()):
                assert game.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
        finally:
            game.kill()


@pytest.mark.skipif(sys.platform == "darwin", reason="an app is made of links")
def test_it_has_no_links_that_a_usb_stick_would_lose(folder):
    assert not [path for path in folder.rglob("*") if path.is_symlink()]


def test_it_has_its_licences(folder):
    names = {file.stem.partition("-")[0] for file in (folder / "licences").iterdir()}
    assert names >= {"python", "pygame", "sdl2", "numpy", "pillow", "rich", "biz", "pyinstaller"}


def test_it_is_made_with_pygame_ce(folder):
    assert any((folder / "licences").glob("pygame-ce-*.txt"))


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows marks a program as needing a console")
def test_windows_gives_a_console_only_to_the_program_for_prompts(folder):
    import pefile

    kinds = {
        name: pefile.SUBSYSTEM_TYPE[pefile.PE(data=(folder / name).read_bytes()).OPTIONAL_HEADER.Subsystem]
        for name in ("meiro.exe", "meiro.com")
    }
    assert kinds == {"meiro.exe": "IMAGE_SUBSYSTEM_WINDOWS_GUI", "meiro.com": "IMAGE_SUBSYSTEM_WINDOWS_CUI"}
