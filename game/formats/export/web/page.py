"""Puts mazes, their words and the page's assets together as one file."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from html import escape
from string import Template
from typing import NamedTuple

from game.assets import ASSETS
from game.core import codes
from game.core.generate.recipe import Puzzle
from game.core.maze import Maze
from game.core.messages import MeiroError, Progress, no_progress
from game.core.rules import Rules
from game.core.run import DAILY, FILE, Origin
from game.core.tiles import TYPES, kinds_among
from game.formats.export.web import board
from game.formats.export.web.table import state_table
from game.formats.export.web.words import page_words
from game.formats.export.writing import plain_text
from game.i18n import phrases
from game.i18n.translations import _
from game.look.scenery import OF_KIND, Scenery
from game.look.sprites import Sprite, markup

SCRIPTS = ("table", "run", "board", "touch", "saying", "page")  # Each may use those before it.
SITE_SIGNATURE = '<meta name="generator" content="meiro site">'
MAX_STILLS = 24  # A browser must parse each before the page can be played.


class TitledMaze(NamedTuple):
    title: str
    maze: Maze
    origin: Origin | None = None  # unless it is an own maze, which goes by its title
    scenery: Scenery | None = None  # unless it is that of its kind

    @property
    def place(self) -> str:
        kind = self.origin.kind if self.origin else None
        scenery = self.scenery or (OF_KIND[kind.kind] if isinstance(kind, Puzzle) else None)
        return scenery.place if scenery else ""


class Site(NamedTuple):
    """What a page of a site has besides its mazes."""

    menu: str  # HTML
    data: Mapping[str, object]  # for `site.js`


def write_page(
    title: str, mazes: Sequence[TitledMaze], report: Progress = no_progress, site: Site | None = None
) -> bytes:
    """If one maze of several is refused, the error names it."""
    entries = []
    for titled in mazes:
        try:
            entries.append(page_entry(titled, report))
        except MeiroError as error:
            if len(mazes) == 1:
                raise
            raise MeiroError("{name}: {reason}", name=plain_text(titled.title), reason=error) from error
    words = page_words()
    script = "".join(read_asset(f"{name}.js") for name in SCRIPTS)
    script += read_asset("site.js") if site else "openPack();\n"
    style = board.colours() + read_asset("page.css") + (read_asset("site.css") if site else "")
    page = Template(read_asset("page.html")).substitute(
        {name: escape(text) for name, text in words.items()},
        signature=SITE_SIGNATURE if site else "",
        title=escape(plain_text(title)),
        menu=site.menu if site else "",
        stills="".join(_still(titled, f"still-{at}-") for at, titled in enumerate(mazes[:MAX_STILLS])),
        no_script=escape(words["needs_script" if site else "needs_link"]),
        data=as_json({"words": words, "mazes": entries, "site": site and site.data}),
        sprites=board.sprites(),
        script=script,
        script_sources=f"'sha256-{digest_of(script)}'" + (" 'self'" if site else ""),
        style=style,
        style_hash=digest_of(style),
    )
    return page.encode()


def page_entry(titled: TitledMaze, report: Progress = no_progress) -> dict[str, object]:
    """All that the script knows of one maze."""
    maze, origin = titled.maze, titled.origin or Origin(FILE, name=titled.title)
    is_daily = origin.level == DAILY
    return state_table(maze, report) | {
        "title": plain_text(titled.title),
        "digest": digest_of(str(maze)),
        "subtitle": phrases.kind_name(origin.kind) if is_daily and origin.kind else "",
        "heading": phrases.title(origin),
        "code": origin.code or (codes.encode(maze) if codes.has_grid_code(maze) else ""),
        "day": origin.name if is_daily else "",
        "rows": maze.rows,
        "symbols": maze.specials,
        "names": [_(TYPES[symbol].name) for symbol in maze.specials],
        "goals": [row * maze.width + column for row, column in maze.goals],
        "terrain": board.terrain(maze),
        "place": titled.place,
        "scenery": titled.place and markup(Sprite(titled.place)),
        "legend": _legend(Rules(maze)),
    }


def _legend(rules: Rules) -> str:
    lines = []
    for kind in kinds_among(rules.maze.specials):
        drawings = [board.tile_drawing(symbol, rules, rules.start) for symbol in kind.samples]
        icons = "".join(
            f'<svg viewBox="-.6 -.6 1.2 1.2" aria-hidden="true">{each}</svg>' for each in drawings
        )
        lines.append(f"<li>{icons}<span>{escape(_(kind.rule))}</span></li>")
    return "".join(lines)


def _still(titled: TitledMaze, prefix: str) -> str:
    rules, aim = Rules(titled.maze), _("Lead the mouse to the cheese, in as few moves as you can.")
    return (
        f'<section class="{titled.place}"><h2>{escape(plain_text(titled.title))}</h2>'
        f"{board.still(rules, prefix)}"
        f"<p>{escape(aim)}</p>"
        f'<ul class="legend">{_legend(rules)}</ul></section>'
    )


def as_json(value: object) -> str:
    """No text in it can close the element that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def read_asset(name: str) -> str:
    return (ASSETS / "page" / name).read_text("utf-8")


def digest_of(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()
