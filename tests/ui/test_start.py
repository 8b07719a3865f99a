"""What is imported before the menu's first frame decides how soon it appears."""

import subprocess
import sys

from tests.support import ROOT

LIST_IMPORTS_AT_FIRST_FRAME = """
import os, sys, pygame
before = set(sys.modules)
from game.ui.window import Window
for kind in Window.__subclasses__():
    kind.flip = lambda self: (print(*sys.modules.keys() - before, flush=True), os._exit(0))
from game.cli import main
main()
"""
NOT_YET = (
    "PIL",
    "argparse",
    "charset_normalizer",
    "hashlib",
    "numba",
    "rich",
    "game.api",
    "game.classroom.checking",
    "game.classroom.screens",
    "game.cli.commands",
    "game.destinations",
    "game.editor.screens",
    "game.formats",
    "game.learn.screens",
    "game.ui.dialogs",
)


def test_the_menu_is_drawn_before_the_rest_of_the_game_is_imported():
    command = [sys.executable, "-c", LIST_IMPORTS_AT_FIRST_FRAME]
    imported = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in imported if name.startswith("game.play.screens.")] == ["game.play.screens.menu"]
    assert [name for name in imported if name.startswith(NOT_YET)] == []
