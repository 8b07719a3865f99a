"""Changing the player's choices for a file, and keeping them for the next time that it is opened."""

import os
from hashlib import sha256

from game.core.maze import Tile
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.grid import NO_OVERRIDES, Overrides
from game.formats.source import Source
from game.storage.facts import Fact
from game.ui.app import App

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


def remember_choices(app: App, source: Source, choices: Overrides) -> None:
    key = _key(source)
    if choices != NO_OVERRIDES:
        app.facts.keep(Fact.FILE_CHOICES, key, _with_end_symbols_as_roles(choices)._asdict())
    elif app.facts.get(Fact.FILE_CHOICES, key):
        app.facts.forget(Fact.FILE_CHOICES, key)


def remembered_choices(app: App, source: Source) -> Overrides:
    match app.facts.get(Fact.FILE_CHOICES, _key(source)):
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
