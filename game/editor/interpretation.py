"""All that the preview shows for one set of choices. It is worked out on a thread, since it may be slow."""

import os
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from game.core.maze import Maze, Tile
from game.core.messages import MeiroError, Message, Progress
from game.core.rules import Rules
from game.core.run import Run
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.grid import NO_OVERRIDES, Legend, NeedsChoicesError, Overrides
from game.formats.opening import open_bytes
from game.formats.reading import Opened
from game.formats.source import Source
from game.storage.facts import Fact, FactStore
from game.storage.runs import precomputed


class Interpretation(NamedTuple):
    source: Source
    choices: Overrides
    legend: Legend
    notes: Sequence[Message]
    rules: Rules  # If there is no run, these hold only the walls, to be drawn.
    opened: Opened | None = None
    run: Run | None = None
    problem: MeiroError | Message | None = None  # why there is no run


def interpret(source: Source, choices: Overrides, report: Progress) -> Interpretation:
    """A refusal is raised only if no other choices could mend it."""
    try:
        opened = open_bytes(source.data, source.name, choices)
    except NeedsChoicesError as refusal:
        cause = refusal.values["cause"]  # The heading has the file's name already.
        assert isinstance(cause, Message)
        walls = _walls_alone(refusal.legend)
        return Interpretation(source, choices, refusal.legend, refusal.notes, walls, problem=cause)
    assert opened.legend
    try:
        run = precomputed(opened.run(report))
    except MeiroError as error:
        walls = _walls_alone(opened.legend)
        return Interpretation(source, choices, opened.legend, opened.notes, walls, problem=error)
    return Interpretation(source, choices, opened.legend, opened.notes, run.rules, opened, run)


def _walls_alone(legend: Legend) -> Rules:
    tiles = {ord(symbol): WALL if role == WALL else FLOOR for symbol, role in legend.roles.items()}
    rows = tuple(row.translate(tiles) for row in legend.rows)
    return Rules(Maze(rows, (len(rows), 0), ()))  # The start lies below the grid, where it is not drawn.


# Changing the player's choices for a file, and keeping them for the next time that it is opened.


ROLES = (WALL, FLOOR, START, GOAL)


def with_role(choices: Overrides, symbol: str, role: str) -> Overrides:
    """Give a symbol a role. An end that it marks replaces whatever was chosen as that end before."""
    choices = _with_end_symbols_as_roles(choices)
    if role in (START, GOAL):
        choices = _with_end(choices, role, None)
    return choices.with_role(symbol, role)


def with_end_at(choices: Overrides, end: str, tile: Tile) -> Overrides:
    return _with_end(_with_end_symbols_as_roles(choices), end, tile)


def _with_end(choices: Overrides, end: str, tile: Tile | None) -> Overrides:
    choices = choices._replace(roles=tuple((s, FLOOR if role == end else role) for s, role in choices.roles))
    return choices._replace(start=tile) if end == START else choices._replace(goal=tile)


def _with_end_symbols_as_roles(choices: Overrides) -> Overrides:
    """Restate `--start D` as a role for D, so that the two can't disagree."""
    if isinstance(choices.start, str):
        choices = choices.with_role(choices.start, START)._replace(start=None)
    if isinstance(choices.goal, str):
        choices = choices.with_role(choices.goal, GOAL)._replace(goal=None)
    return choices


def remember_choices(facts: FactStore, source: Source, choices: Overrides) -> None:
    key = _key(source)
    if choices != NO_OVERRIDES:
        facts.keep(Fact.FILE_CHOICES, key, _with_end_symbols_as_roles(choices)._asdict())
    elif facts.get(Fact.FILE_CHOICES, key):
        facts.forget(Fact.FILE_CHOICES, key)


def remembered_choices(facts: FactStore, source: Source) -> Overrides:
    match facts.get(Fact.FILE_CHOICES, _key(source)):
        case {
            "start": start,
            "goal": goal,
            "wall": str(wall),
            "roles": [*roles],
            "is_swapped": bool(swapped),
        }:
            return Overrides(_tile(start), _tile(goal), wall, tuple(filter(None, map(_role, roles))), swapped)
    return NO_OVERRIDES


def _key(source: Source) -> str:
    """A file is known by its path, so that its choices outlive an edit."""
    # On Windows, Path.resolve can fail on a file that reads perfectly well.
    return os.path.abspath(source.path) if source.path else sha256(source.data).hexdigest()  # noqa: PTH100


def _tile(stored: object) -> Tile | None:
    match stored:
        case [int(row), int(column)]:
            return row, column
    return None


def _role(stored: object) -> tuple[str, str] | None:
    match stored:
        case [str(symbol), str(role)] if role in ROLES:
            return symbol, role
    return None
