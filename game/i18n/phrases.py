"""Wording that the window and the terminal share."""

import re
from decimal import Decimal

from game.core.generate.edition2.layouts import MIXED
from game.core.generate.recipe import CUSTOM, GENERATED_PUZZLE, MazeKind, Puzzle
from game.core.maze import Tile
from game.core.messages import N_, Stage
from game.core.run import CLIMB, DAILY, FILE, PUZZLE, RACE, Origin, Score
from game.core.tiles import KINDS
from game.i18n.translations import _, ngettext

FLAG_ADVICE = re.compile(r"(?:[;:] |。)(?:(?![;:] |。).)*--(?:start|goal|wall|as-read)\b.*")
LEVEL_NAMES = {
    "easy": N_("Easy"),
    "normal": N_("Normal"),
    "hard": N_("Hard"),
    "expert": N_("Expert"),
    "classic": N_("Classic"),
    "custom": N_("Custom"),
    DAILY: N_("Daily"),
    CLIMB: N_("Climb"),
    RACE: N_("Race"),
    GENERATED_PUZZLE: N_("Endless puzzles"),
    PUZZLE: N_("Puzzles"),
    FILE: N_("Own mazes"),
}
PUZZLE_NAMES = {kind.id: kind.name for kind in KINDS} | {MIXED: N_("Mixed")}
STAGE_NAMES = {
    Stage.BUILDING: N_("Building the maze"),
    Stage.LOOPING: N_("Opening loops"),
    Stage.SEARCHING: N_("Searching"),
    Stage.CHECKING: N_("Trying the program on mazes"),
}
MAX_TITLE_LENGTH = 40


def printable(text: str) -> str:
    """Escape control characters, so that user text can't break a line or control the terminal."""
    return "".join(char if char.isprintable() or char == "\u3000" else ascii(char)[1:-1] for char in text)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def level_name(level: str) -> str:
    return _(LEVEL_NAMES.get(level, level))


def kind_name(kind: MazeKind) -> str:
    """Such as "Hard" or "Ice, grade 3"."""
    if isinstance(kind, Puzzle):
        return _("{kind}, grade {grade}").format(kind=_(PUZZLE_NAMES[kind.kind]), grade=kind.grade)
    return level_name(kind if isinstance(kind, str) else CUSTOM)


def weekday_names() -> list[str]:
    return _("Mon Tue Wed Thu Fri Sat Sun").split()


def title(origin: Origin) -> str:
    if origin.level == PUZZLE:
        return _("Puzzle {number}").format(number="-".join(origin.name.split("-")[:2]))
    if origin.level == DAILY:
        return _("Daily {day}").format(day=origin.name)
    if origin.level == CLIMB:
        return _("Rung {n}").format(n=origin.name)
    if origin.level == RACE:
        return _("Race: {level}").format(level=level_name(printable(origin.name)))
    if origin.level == GENERATED_PUZZLE and (kind := origin.kind):
        return kind_name(kind)
    if origin.level == FILE:
        return printable(origin.name)[:MAX_TITLE_LENGTH] or _("Own maze")
    return _("Custom, fog") if origin.fog else level_name(origin.level)


def without_flags(text: str) -> str:
    """Leave out the clause that advises a command-line flag, which is of no use in the window or a pack."""
    return FLAG_ADVICE.sub("", text)


def tile_text(tile: Tile) -> str:
    return f"({tile[0]},{tile[1]})"


def moves_text(moves: int) -> str:
    return ngettext("{n} move", "{n} moves", moves)


def signed_over_text(over: int) -> str:
    return f"+{over}" if over else "±0"


def best_text(over: int, seconds: float) -> str:
    text = _("{time}, {over} over") if over else _("{time} at par")
    return text.format(time=clock_text(seconds), over=over)


def score_text(score: Score) -> str:
    """For a finished run, such as "74 moves, par 68, 6 over"."""
    if not score.proven:
        return against_par_text(score)
    text = _("{moves}, par {par}, {over} over") if score.over else _("{moves}, par {par}. Perfect!")
    if score.hinted and not score.over:
        text = _("{moves}, par {par}, with a hint")
    return text.format(moves=moves_text(score.moves), par=score.par, over=score.over)


def against_par_text(score: Score) -> str:
    if score.proven:
        text = _("{moves}, par {par}")
    elif score.par > 0:
        text = _("{moves}, best known {par}")
    else:
        text = "{moves}"
    return text.format(moves=moves_text(score.moves), par=score.par)


def unfinished_text(score: Score) -> str:
    return _("{score}, not finished").format(score=against_par_text(score))


def routes_text(count: int | None) -> str:
    if count is None:
        return _("shortest routes not counted")
    if count >= 10**9:
        return _("about {n} shortest routes").format(n=f"{Decimal(count):.1e}")
    return ngettext("{n} shortest route", "{n} shortest routes", count)


def streak_text(days: int) -> str:
    return ngettext("{n}-day streak", "{n}-day streak", days)


def wins_text(wins: int) -> str:
    return ngettext("{n} in a row", "{n} in a row", wins) if wins else "–"


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def marks(score: Score) -> list[str]:
    """The words that qualify a score, such as "hinted"."""
    marked = {
        _("practice"): score.practice,
        _("hinted"): score.hinted,
        _("nudged"): score.nudged and not score.hinted,
        _("undo used"): score.undone,
        _("no proof"): not score.proven,
    }
    return [text for text, applies in marked.items() if applies]


def attempt_text(score: Score) -> str:
    """For a finished run."""
    if score.is_first_try_par:
        return _("par at the first try")
    return _("attempt {n}").format(n=score.attempt) if score.attempt else ""


def result_marks(score: Score) -> list[str]:
    return [*filter(None, [attempt_text(score)]), *marks(score)]


METHODS = {  # its name, and the kind of maze it makes
    "wall-extending": (N_("Wall extending"), N_("Walls grow from pillars until they meet an older wall.")),
    "digging": (N_("Digging"), N_("Long tunnels, each branching off an older one.")),
    "stick-knocking": (
        N_("Stick knocking"),
        N_("A stick falls from every pillar. Simple, and easy to read."),
    ),
    "backtracker": (N_("Backtracker"), N_("Long winding corridors with few forks.")),
    "kruskal": (N_("Kruskal"), N_("Many small regions merge into one. Full of short dead ends.")),
    "prim": (N_("Prim"), N_("Grows outwards from one cell. Many forks and a direct route.")),
    "wilson": (N_("Wilson"), N_("Random walks, with every maze equally likely.")),
}

EXTENSION = re.compile(r"\.(maze?|txt|text|[ct]sv|json|map|md|py|dat|num|svg|png|gif|jpe?g|bmp|webp)$", re.I)


def title_of(origin: Origin) -> str:
    """A maze from a file is named by its title or else by the file. A dot in a title begins no extension."""
    return EXTENSION.sub("", origin.name)


def title_fields(origin: Origin) -> dict[str, str]:
    """The fields for editing a maze that came from a file."""
    return {"title": title_of(origin)} if origin.level == FILE and origin.name else {}
