"""The pseudocode on screen is turned into Python line by line, with its own indents, and is run."""

import re
from collections import namedtuple

import pytest

from game.core.rules import beside
from game.core.search.frontiers import FRONTIERS
from game.learn.screens.narration import pseudocode
from game.learn.trace import Beat, Trace
from tests.support import maze_of, scattered_mazes

# What each line means to a careful reader. `waiting` has its oldest tile first.
MEANINGS = {
    "add S, with distance 0": "give(S, 0); waiting.append(S)",
    "while the queue is not empty:": "while waiting:",
    "while the stack is not empty:": "while waiting:",
    "while any tile is waiting:": "while waiting:",
    "take the one at the front": "hand = hold(waiting.pop(0))",
    "take the one on top": "hand = hold(waiting.pop())",
    "take the least distance": "tied = least(waiting, distance.get)",
    "(in a tie, the oldest)": "hand = hold(tied[0]); waiting.remove(hand)",
    "take the least distance + estimate": "tied = least(waiting, lambda t: distance[t] + estimate(t))",
    "(tie: least estimate, then oldest)": "hand = hold(least(tied, estimate)[0]); waiting.remove(hand)",
    "if it is G, trace back and stop": "if hand == G: raise Stop('found')",
    "for each neighbour ARROWS:": "for it in neighbours(hand, 'ARROWS'):",
    "d = distance in hand + 1": "d = distance[hand] + 1",
    "d = distance in hand + 1 (mud 3)": "d = distance[hand] + (3 if maze[it] == ':' else 1)",
    "if it has no distance yet:": "if it not in distance:",
    "if it is new, or its distance > d:": "if it not in distance or distance[it] > d:",
    "give it distance d": "give(it, d)",
    "add it at the back": "waiting.append(it)",
    "add it on top": "waiting.append(it)",
    "add it; drop its old entry": "waiting[:] = [t for t in waiting if t != it] + [it]",
    "to visit a tile:": "def visit(hand):",
    "visit it": "visit(hold(it))",
    "back up to the caller": "return",
    "visit S, with distance 0": "give(S, 0); visit(hold(S))",
    "there is no route": "raise Stop('no route')",
}
Outcome = namedtuple("Outcome", "held given ending")


class Stop(Exception):
    pass


def as_python(lines):
    for indent, text, _ in lines:
        arrows = "".join(re.findall("[↑↓←→]", text)) or "ARROWS"
        yield "    " * indent + MEANINGS[text.replace(arrows, "ARROWS")].replace("ARROWS", arrows)


def follow(lines, maze):
    distance, held, given, goal = {}, [], [], maze.goals[0]

    def neighbours(tile, arrows):
        around = (beside(tile, "UDLR"["↑↓←→".index(arrow)]) for arrow in arrows)
        return [other for other in around if maze[other] != "#"]

    def hold(tile):
        assert tile not in held  # or wrong pseudocode could run for ever
        held.append(tile)
        return tile

    names = {
        "maze": maze,
        "S": maze.start,
        "G": goal,
        "Stop": Stop,
        "waiting": [],
        "distance": distance,
        "neighbours": neighbours,
        "give": lambda tile, d: (distance.update({tile: d}), given.append((tile, d))),
        "hold": hold,
        "least": lambda tiles, key: [tile for tile in tiles if key(tile) == min(map(key, tiles))],
        "estimate": lambda tile: abs(tile[0] - goal[0]) + abs(tile[1] - goal[1]),
    }
    with pytest.raises(Stop) as stop:
        exec("\n".join(as_python(lines)), names)
    return Outcome(held, given, str(stop.value))


def shown(trace):
    beats = [trace[beat] for beat in range(len(trace))]
    holds = (Beat.START, Beat.ENTER) if trace.is_recursive else (Beat.TAKE,)
    return Outcome(
        [trace.tile_of(entry) for kind, entry in beats if kind in holds],
        [(trace.tile_of(entry), distance) for entry, distance in enumerate(trace.distances)],
        "no route" if trace.route is None else "found",
    )


@pytest.mark.parametrize("method", FRONTIERS)
def test_following_the_pseudocode_to_the_letter_gives_the_search_that_is_shown(method):
    mazes = [maze_of("....S .#... .G#.."), *scattered_mazes(60, "...#"), *scattered_mazes(30, "...::#")]
    kinds = set()
    for maze in mazes:
        for order in ("DURL", "LDRU"):
            trace = Trace(maze, method, order).advance()
            lines, happened = pseudocode(trace), {trace[beat][0] for beat in range(len(trace))}
            assert follow(lines, maze) == shown(trace), maze.rows
            assert happened <= {kind for *_, lit in lines for kind in lit}
            kinds |= happened
    assert {Beat.NO_ROUTE, Beat.FOUND} <= kinds
    assert (Beat.SHORTEN in kinds) == (method == "astar")
