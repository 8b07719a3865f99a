"""Every state of a maze and every move between them, so that a page's script needs no rules."""

from collections.abc import Hashable
from typing import TypeVar

from game.core.corridors import calls_for_thought
from game.core.maze import Maze, Tile, check_ends_apart
from game.core.messages import MeiroError, Progress, Stage
from game.core.rules import MOVES, Rules, State, Step, can_tangle
from game.core.run import TWO_STARS_PERCENT
from game.core.search.grid_search import UNREACHED
from game.core.search.guide import Guide
from game.core.search.state_search import state_budget
from game.core.tiles import CRATE, PIECES
from game.formats.export.web.board import tile_drawings

MAX_STATES = 50_000
MAX_TILES = 512 * 512  # tiles that can't be reached make no states, but they are drawn
STATES_A_REPORT = 256

T = TypeVar("T", bound=Hashable)


class Numbering(dict[T, int]):
    """Numbers values from 0 as they are first looked up, so that each is written only once."""

    def __missing__(self, value: T) -> int:
        self[value] = len(self)
        return self[value]


def state_table(maze: Maze, report: Progress) -> dict[str, object]:
    """`state` and `step` in `table.js` name the columns. The start is state 0."""
    states = _states_within_limits(maze)
    guide = Guide(maze, report).think_through(report)
    if guide.par == UNREACHED:
        raise MeiroError("this maze has no route, so it can't be played on a page")

    rules = guide.rules
    numbers = {state: number for number, state in enumerate(states)}
    looks, groups, steps = Numbering[tuple[str, ...]](), Numbering[Hashable](), Numbering[Hashable]()
    rows: list[object] = []
    for state in states:  # the list grows by the states in which the player is caught
        if len(rows) % STATES_A_REPORT == 0:
            report(Stage.CHECKING, len(rows) / len(states))
        exits: list[tuple[int, int] | int] = []
        for move in MOVES:
            made = None if rules.is_goal(state) else rules.step(state, move)
            if made and made.state not in numbers:
                numbers[made.state] = len(states)
                states.append(made.state)
            exits.append((numbers[made.state], steps[_step_row(rules, state, made)]) if made else 0)
        tile = _number(maze, rules.tile_of(state))
        pieces = [groups[group] for group in _piece_groups(rules, state)]
        rows.append((tile, guide.moves_left(state), looks[tile_drawings(rules, state)], pieces, *exits))
    drawings = Numbering[str]()
    return {
        "states": rows,
        "steps": list(steps),
        "looks": [[drawings[drawing] for drawing in look] for look in looks],
        "drawings": list(drawings),
        "groups": list(groups),
        "directions": MOVES,
        "mostForTwoStars": guide.par * (100 + TWO_STARS_PERCENT) // 100,
        "canTangle": can_tangle(rules),
        # Among pieces, saying unasked that no route is left would give the puzzle away.
        "tellsWhenStuck": not rules.has_pieces,
    }


def check_fits_a_page(maze: Maze) -> None:
    _states_within_limits(maze)


def _states_within_limits(maze: Maze) -> list[State]:
    check_ends_apart(maze)
    if maze.width * maze.height > MAX_TILES:
        raise MeiroError("this maze is too large for a page: the limit is {n:,} tiles", n=MAX_TILES)
    return _reachable_states(Rules(maze))


def _reachable_states(rules: Rules) -> list[State]:
    successors, most = rules.successor_function(), min(MAX_STATES, state_budget(rules) or MAX_STATES)
    states, seen = [rules.start], {rules.start}
    for state in states:
        for after in successors(state):
            if after not in seen:
                seen.add(after)
                states.append(after)
        if len(states) > most:
            raise MeiroError(
                "this maze has more than {n:,} states, which is too many for a page: "
                "make it smaller, or use fewer special tiles",
                n=most,
            )
    return states


def _number(maze: Maze, tile: Tile) -> int:
    return tile[0] * maze.width + tile[1]


def _piece_groups(rules: Rules, state: State) -> list[Hashable]:
    """Each kind of piece with its tiles. Kinds are kept apart because far more states then share a group."""
    pieces = rules.pieces(state)
    return [
        (symbol, *(_number(rules.maze, piece.tile) for piece in pieces if piece.symbol == symbol))
        for symbol in rules.maze.specials
        if symbol in PIECES
    ]


def _step_row(rules: Rules, before: State, made: Step) -> Hashable:
    """It holds nothing about where the player stands, so that many steps share a row."""
    motions = tuple(
        (motion.symbol, *(_number(rules.maze, tile) for tile in motion.path))
        for motion in made.motions
        if len(motion.path) > 1
    )
    changes_ways = not rules.have_same_ways(before, made.state)
    is_push = bool(made.path_of(CRATE))
    return (
        made.cost,
        len(made.path) - 1,
        int(changes_ways),
        int(is_push),
        int(calls_for_thought(rules, made)),
        *motions,
    )
