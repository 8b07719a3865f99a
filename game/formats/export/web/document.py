"""Puts mazes, their words and the page's assets together as one file that loads nothing."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from html import escape
from string import Template
from typing import NamedTuple

from game.assets import ASSETS
from game.core.errors import MeiroError
from game.core.maze import Maze
from game.core.progress import Report, no_progress
from game.core.rules import Rules
from game.core.tiles import kinds_among
from game.formats.export.web.drawing import terrain, tile_drawing
from game.formats.export.web.table import state_table
from game.formats.export.writing import plain_text


class TitledMaze(NamedTuple):
    title: str
    maze: Maze


def write_page(
    title: str, mazes: Sequence[TitledMaze], words: Mapping[str, str], report: Report = no_progress
) -> bytes:
    """A page that plays one maze or more. `words` comes from `game.i18n.page_words`.

    If one maze of several is refused, the error names it.
    """
    entries = []
    for titled in mazes:
        try:
            entries.append(_entry(titled, words, report))
        except MeiroError as error:
            if len(mazes) == 1:
                raise
            raise MeiroError("{name}: {reason}", name=plain_text(titled.title), reason=error) from error
    data = json.dumps({"words": dict(words), "mazes": entries}, ensure_ascii=False, separators=(",", ":"))
    script, style = _asset("board.js") + _asset("page.js"), _asset("page.css")
    page = Template(_asset("page.html")).substitute(
        {name: escape(text) for name, text in words.items()},
        title=escape(plain_text(title)),
        data=data.replace("<", "\\u003c"),  # so that no text can close the element that holds it
        sprites=_asset("sprites.svg"),
        script=script,
        script_hash=_hash(script),
        style=style,
        style_hash=_hash(style),
    )
    return page.encode()


def _entry(titled: TitledMaze, words: Mapping[str, str], report: Report) -> dict[str, object]:
    maze = titled.maze
    table, rules = state_table(maze, report), Rules(maze)
    legend = []
    for kind in kinds_among(maze.specials):
        icons = [tile_drawing(symbol, rules, rules.start) for symbol in kind.samples]
        legend.append((icons, words[f"rule_{kind.id}"]))
    return table | {
        "title": plain_text(titled.title),
        "digest": _hash(str(maze)),
        "width": maze.width,
        "height": maze.height,
        "symbols": maze.specials,
        "terrain": terrain(maze),
        "legend": legend,
    }


def _asset(name: str) -> str:
    return (ASSETS / "page" / name).read_text("utf-8")


def _hash(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()
