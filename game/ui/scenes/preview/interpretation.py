"""All that the preview shows for one set of choices. It is worked out on a thread, since it may be slow."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.errors import MeiroError
from game.core.maze import Maze
from game.core.messages import Message
from game.core.play.run import Run
from game.core.progress import Report
from game.core.rules import Rules
from game.core.tiles import FLOOR, WALL
from game.formats.grid import Legend, NeedsChoicesError, Overrides
from game.formats.opening import open_bytes
from game.formats.reading import Opened
from game.formats.source import Source
from game.ui.mazes import precomputed


class Interpretation(NamedTuple):
    source: Source
    choices: Overrides
    legend: Legend
    notes: Sequence[Message]
    rules: Rules  # If there is no run, these hold only the walls, to be drawn.
    opened: Opened | None = None
    run: Run | None = None
    problem: MeiroError | Message | None = None  # why there is no run


def interpret(source: Source, choices: Overrides, report: Report) -> Interpretation:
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
