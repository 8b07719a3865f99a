"""Mazes for tests, and an independent view of them through networkx."""

import ctypes
import random
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import strategies as st

from game.core.maze import Maze
from game.core.messages import no_progress
from game.core.run import Origin, Run
from game.core.search.guide import Guide
from game.storage.database import Database
from game.storage.files import database_path

ROOT = Path(__file__).resolve().parent.parent
RELEASED = ROOT / "tests" / "released"


class PromptDatabase(Database):
    """It saves at once, so that a test can drop it as if it were killed, or look at the file."""

    def __init__(self, path=None):
        super().__init__(path or database_path())
        self.flush()

    def change(self, change, key=None):
        super().change(change, key)
        self.flush()


def sampled(cases, every):
    """Cases for `parametrize`, of which one in so many always runs, and the rest only with the sweeps."""
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]), marks=[pytest.mark.sweep] if at % every else []
        )
        for at, case in enumerate(cases)
    ]


def maze_of(text):
    return Maze.from_rows(text.split())


def run_of(text, route="", level="easy"):
    run = Run(Origin(level), Guide(maze_of(text)))
    for move in route:
        assert run.move(move)
    return run


def graph_of(maze):
    graph = nx.grid_2d_graph(maze.height, maze.width)
    graph.remove_nodes_from([(r, c) for r, c in list(graph) if maze.rows[r][c] == "#"])
    return graph


def released_file(name, release):
    """Put a database that a release wrote into the data folder, and connect to it as it is."""
    database_path().parent.mkdir()
    connection = sqlite3.connect(database_path())
    connection.executescript((RELEASED / release / name).read_text("utf-8"))
    return closing(connection)


def released_database(name, release="release1"):
    """The same, opened by the game."""
    with released_file(name, release):
        pass
    return closing(PromptDatabase())


def meiro(*arguments, **options):
    """Run the real command."""
    command = [sys.executable, ROOT / "main.py", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False, **options)


@st.composite
def random_mazes(draw, symbols="...#"):
    """Any grid at all: no border, perhaps no route, one goal or two."""
    width, height = draw(st.integers(3, 8)), draw(st.integers(1, 8))
    tiles = draw(st.lists(st.sampled_from(symbols), min_size=width * height, max_size=width * height))
    ends = draw(st.lists(st.integers(0, len(tiles) - 1), min_size=2, max_size=3, unique=True))
    for index, symbol in zip(ends, "SGG", strict=False):
        tiles[index] = symbol
    portals = [index for index, symbol in enumerate(tiles) if symbol == "1"]
    for index in portals[2 if len(portals) > 1 else 0 :]:  # they come in pairs
        tiles[index] = "."
    for index in [index for index, symbol in enumerate(tiles) if symbol == "M"][1:]:  # there is one cat
        tiles[index] = "."
    return Maze.from_rows(["".join(tiles[at : at + width]) for at in range(0, len(tiles), width)])


def scattered_mazes(count, symbols="....##"):
    """Small mazes with no outer wall, the same ones every time. Some have no route."""
    dice = random.Random(symbols)
    for _ in range(count):
        width, height = dice.randint(2, 9), dice.randint(2, 7)
        tiles = dice.choices(symbols, k=width * height)
        start, goal = dice.sample(range(len(tiles)), 2)
        tiles[start], tiles[goal] = "S", "G"
        yield Maze.from_rows(["".join(tiles[at : at + width]) for at in range(0, len(tiles), width)])


def folder_of(name, files):
    folder = Path(name)
    folder.mkdir()
    for file, text in files.items():
        (folder / file).write_text(text, encoding="utf-8")
    return folder


def system_can_confine():
    """Asked of the system and not of Meiro, so that a fault of ours fails a test instead of skipping it."""
    if sys.platform == "linux":
        return ctypes.CDLL(None).syscall(444, None, 0, 1) > 0  # Landlock's version
    return sys.platform == "darwin"


def loaded(store, record):
    return store.loader(record)(no_progress)


@contextmanager
def virtual_display():
    """Starts Xvfb, and gives the value for DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()
