"""A site for any static host: an index that plays the daily, and a page for each chapter."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from html import escape
from pathlib import Path
from string import Template

from game.assets import CHAPTER_LENGTH
from game.core.generate.recipe import daily_recipe
from game.core.messages import MeiroError, Progress, Stage
from game.core.run import PUZZLE, Origin, daily_origin
from game.formats.export.web.page import (
    SITE_SIGNATURE,
    Site,
    TitledMaze,
    as_json,
    digest_of,
    page_entry,
    read_asset,
    write_page,
)
from game.formats.export.writing import write_atomically
from game.i18n.phrases import title, weekday_names
from game.i18n.translations import _
from game.look.scenery import OF_CHAPTER
from game.play.campaign import CHAPTERS, puzzle_title, puzzles

MAX_DAYS = 3660
DAYS_FOLDER = "days"
# A day is a script and not JSON, because a page that is opened as a file may fetch nothing.
DAY_BEGINNING = "meiroDay("
OWN_NAME = re.compile(rf"(index|chapter-\d+)\.html|{DAYS_FOLDER}/\d{{4}}-\d\d-\d\d\.js")
LEFT_BY_SYSTEMS = {".DS_Store", "Thumbs.db", "desktop.ini"}


def build_site(folder: Path, first: date, count: int, report: Progress) -> date:
    """Return the last day. The index comes last, so an earlier site still works if this is interrupted."""
    if not 1 <= count <= MAX_DAYS:
        raise MeiroError("a site has from 1 to {n} days", n=MAX_DAYS)
    if count > (date.max - first).days:
        raise MeiroError("the days would run past the year 9999: begin earlier")
    days = [first + timedelta(days=later) for later in range(count)]
    try:
        left_over = set(_earlier_site(folder))
        (folder / DAYS_FOLDER).mkdir(parents=True, exist_ok=True)
        for written, (name, data) in enumerate(_files(days), 1):
            write_atomically(folder / name, data)
            left_over.discard(folder / name)
            report(Stage.BUILDING, written / (count + len(CHAPTERS) + 1))
        for path in left_over:
            path.unlink()
    except OSError as error:
        raise MeiroError("{name}: cannot be written ({cause})", name=folder, cause=error.strerror) from None
    return days[-1]


def _earlier_site(folder: Path) -> Iterator[Path]:
    """Its files. Anything else in the folder is refused, since it would be published or overwritten."""
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.name in LEFT_BY_SYSTEMS or (name == DAYS_FOLDER and path.is_dir() and not path.is_symlink()):
            continue
        if not (OWN_NAME.fullmatch(name) and _is_ours(path)):
            raise MeiroError(
                "{folder} holds {name}, which is no part of a Meiro site: choose a new or empty folder",
                folder=folder,
                name=name,
            )
        yield path


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open(encoding="utf-8", errors="replace") as file:
        beginning = file.read(200)
    return beginning.startswith(DAY_BEGINNING) or SITE_SIGNATURE in beginning


def _files(days: list[date]) -> Iterator[tuple[str, bytes]]:
    for day in days:
        origin = daily_origin(day)
        entry = page_entry(TitledMaze(title(origin), daily_recipe(day).build(), origin))
        yield f"{DAYS_FOLDER}/{day}.js", f"{DAY_BEGINNING}{as_json(entry)});\n".encode()
    chapters = [_chapter(index) for index in range(len(CHAPTERS))]
    site = _site(days[0], days[-1], chapters)
    for index, mazes in enumerate(chapters):
        yield f"chapter-{index + 1}.html", write_page(_chapter_title(index), mazes, site=site)
    yield "index.html", write_page("Meiro", [], site=site)


def _chapter(index: int) -> list[TitledMaze]:
    names = list(puzzles())[index * CHAPTER_LENGTH : (index + 1) * CHAPTER_LENGTH]
    return [
        TitledMaze(puzzle_title(name), puzzles()[name].maze, Origin(PUZZLE, name=name), OF_CHAPTER[index])
        for name in names
    ]


def _chapter_title(index: int) -> str:
    return f"{index + 1}. {_(CHAPTERS[index][0])}"


def _site(first: date, last: date, chapters: list[list[TitledMaze]]) -> Site:
    words = {
        "today": _("Today"),
        "past_days": _("Past days"),
        "puzzles": _("Puzzles"),
        "close": _("Close"),
        "earlier": _("Earlier month"),
        "later": _("Later month"),
        "streak": _("In a row"),
        "streak_rule": _("A maze counts for your streak if you begin it on its day or the next."),
        "ended": _("The dailies on this site ended on {day}. Past days and the puzzles are still here."),
        "not_begun": _("The dailies on this site begin on {day}."),
        "too_early": _("That day has not come yet."),
        "not_loaded": _("That day's puzzle could not be loaded. Check the connection, and reload."),
    }
    links = "".join(
        f'<a class="{scenery.place}" href="chapter-{index + 1}.html">'
        f"<b>{escape(_chapter_title(index))}</b><small></small></a>"
        for index, scenery in enumerate(OF_CHAPTER)
    )
    menu = Template(read_asset("site.html")).substitute(
        {name: escape(text) for name, text in words.items()}, chapters=links
    )
    data = {
        "first": first.isoformat(),
        "last": last.isoformat(),
        "words": words,
        "weekdays": weekday_names(),
        "chapters": [[digest_of(str(titled.maze)) for titled in mazes] for mazes in chapters],
    }
    return Site(menu, data)
