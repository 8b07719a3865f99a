import pytest

from game.core.maze import Maze
from game.core.messages import MeiroError, TooManyStatesError
from game.core.rules import Motion, Rules
from game.core.search.guide import Guide
from game.core.search.solving import solve, waypoint_tiles, waypoints
from game.editor.survey import Reachability
from game.play.screens.sketching import Sketch
from tests.support import maze_of, run_of

CROWDED = "S....... .$.$.$.. ........ .$.$.$.# ......$G"


def picture(run):
    """The maze as it stands, with the player as S."""
    tiles = [["." if symbol in "$OM" else symbol for symbol in row] for row in run.maze.rows]
    for symbol, (row, column) in [("G", run.maze.goals[0]), *run.rules.pieces(run.state), ("S", run.tile)]:
        tiles[row][column] = symbol
    return " ".join(map("".join, tiles))


@pytest.mark.parametrize(
    ("before", "route", "after"),
    [
        ("S$..G", "R", ".S$.G"),
        ("S$O.G", "R", ".S..G"),
        ("S$O.G", "RR", "..S.G"),
        ("S$.G ....", "DRRUL", "$S.G ...."),  # onto the tile of S
        ("S$G.", "R", ".S$."),
        ("S$G.", "RR", "..S$"),
        ("S~~$.G", "R", "..S$.G"),
        ("S~~$.G", "RR", "...S$G"),
        ("S~~O.G", "R", "..SO.G"),
        ("GS$.M", "R", "G.S$M"),
        ("GS.O.M", "R", "G.SOM."),
        ("GS$O..M", "R", "G.S.M.."),  # the cat moves after the push, so the pit no longer stops it
    ],
)
def test_where_things_stand_after_a_route(before, route, after):
    run = run_of(before, route)
    assert (picture(run).replace("~", "."), run.moves) == (after, len(route))


@pytest.mark.parametrize("beyond", "#$M~:!=-aA>1")
def test_a_crate_goes_onto_nothing_but_plain_floor(beyond):
    assert run_of(f"GS${beyond}.1").move("R") is None


def test_a_filled_pit_takes_a_second_crate_as_floor_does():
    run = run_of("S$O.G ..$.. .....", "RDDRU")
    assert picture(run) == "..$.G ..S.. ....."


def test_a_step_says_what_it_did_to_each_piece():
    assert run_of("GS$O..M", "R").steps[0].motions == (
        Motion("$", ((0, 2), (0, 3))),
        Motion("O", ((0, 3),)),
        Motion("M", ((0, 6), (0, 5), (0, 4))),
    )


@pytest.mark.parametrize("text", ["SOG", "S$#G"])
def test_a_route_that_is_blocked_says_by_what(text):
    with pytest.raises(MeiroError, match=r"move 1 \(R\) is blocked by a crate or a pit"):
        list(Rules(maze_of(text)).follow("R"))


def test_a_state_may_be_wider_than_any_array():
    maze = Maze.from_rows(["S" + "$O" * 40 + "G"])
    assert Rules(maze).start > 2**1000
    assert Guide(maze).route == solve(maze) == "R" * 81


def test_a_search_stops_at_its_budget(small_budget):
    with pytest.raises(TooManyStatesError, match="par can't be proved: this maze has over 150"):
        solve(maze_of(CROWDED))
    seen = Reachability(maze_of(CROWDED)).advance(10**6)
    assert (seen.complete, seen.has_too_many_states, seen.unreachable) == (True, True, [])


def test_a_sketch_may_go_back_over_its_tiles_after_a_push():
    rules = Rules(maze_of("S.$.#G"))
    sketch = Sketch(rules, rules.start)
    sketch.drag_to((0, 2))
    sketch.drag_to((0, 1))
    assert [made.move for made in sketch.steps] == list("RRL")


@pytest.mark.parametrize(
    ("text", "counts", "tiles"),
    [
        ("S..G", [], set()),
        ("a.SAG", [2], {(0, 0)}),
        ("aBSbAG", [1, 4], {(0, 3), (0, 0)}),
        ("1.S#G.1", [], set()),
        ("a1#1SAG", [2], {(0, 0)}),
        ("S~~~# ~~#~# ~~G~#", [], set()),
    ],
)
def test_waypoints_are_where_a_route_stops_being_a_shortest_walk(text, counts, tiles):
    maze = maze_of(text)
    steps = list(Rules(maze).follow(solve(maze)))
    assert (list(waypoints(maze, steps)), waypoint_tiles(maze, steps)) == (counts, tiles)
