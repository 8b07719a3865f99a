"""All that the preview shows for one set of choices. It is worked out on a thread, since it may be slow."""

from typing import NamedTuple

from game.core.errors import MeiroError
from game.core.maze import Maze
from game.core.messages import Message
from game.core.play.run import Run
from game.core.progress import Report
from game.core.rules import Rules
from game.core.tiles import FLOOR, WALL
from game.formats.raw_grid import Legend
from game.formats.source import Reading
from game.ui.mazes import precomputed


class Interpretation(NamedTuple):
    reading: Reading
    rules: Rules  # If there is no run, these hold only the walls, to be drawn.
    run: Run | None = None
    problem: MeiroError | Message | None = None  # why there is no run


def interpret(reading: Reading, report: Report) -> Interpretation:
    if reading.opened is None:
        assert reading.refusal
        cause = reading.refusal.values["cause"]  # The heading has the file's name already.
        assert isinstance(cause, Message)
        return Interpretation(reading, _walls_alone(reading.legend), problem=cause)
    try:
        run = precomputed(reading.opened.run(report))
    except MeiroError as error:
        return Interpretation(reading, _walls_alone(reading.legend), problem=error)
    return Interpretation(reading, run.rules, run)


def _walls_alone(legend: Legend) -> Rules:
    tiles = {ord(symbol): WALL if role == WALL else FLOOR for symbol, role in legend.roles.items()}
    rows = tuple(row.translate(tiles) for row in legend.rows)
    return Rules(Maze(rows, (len(rows), 0), ()))  # The start lies below the grid, where it is not drawn.
