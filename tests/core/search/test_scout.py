"""Among too many states for a table, routes are found one at a time. The table is the judge of them."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.cli import main
from game.core.maze import Maze
from game.core.rules import Rules
from game.core.search.frontiers import walls_estimate
from game.core.search.grid_search import UNREACHED
from game.core.search.guide import Guide
from game.core.search.scout import UNKNOWN, Scout
from game.core.search.state_search import Search
from game.formats.export.writing import write_maze
from game.formats.reading import read_maze
from tests.support import maze_of, random_mazes

# The short way is through the pit, and the long way round by the bottom row.
ROOMY = "S........#.. .$.$.$.$.#.. ......$..#.. .........O.G .........#.. .........#.. ............"
LONG_WAY, LONGER_WAY = "DDDDDDRRRRRRRRRRRUUU", "DDDDDDRRRRRRRRRRUUUURD"
MIXED = [random_mazes("." * 12 + tiles) for tiles in ("##$$O", "#$O~~~11", "#$OM:", "#$aA!=>:", "$~M1O!:")]


def is_small(maze):
    return str(maze).count("$") <= 3


@settings(max_examples=150)
@given(st.one_of(MIXED).filter(is_small))
@example(maze_of("S~~~~G .$...."))
@example(maze_of("S1#1G .$#.."))
def test_the_estimate_is_never_too_high_and_a_star_finds_par(maze):
    rules = Rules(maze)
    states, left = list(Search.for_shortest(rules).states()), Search.for_shortest(rules).moves_to_goal()
    estimate, scout = walls_estimate(rules), Scout(rules)
    for state in states:
        assert left[state] == UNREACHED or 0 <= estimate(state) <= left[state]
    for state in (rules.start, states[len(states) // 2], states[-1]):
        list(scout.search_from(state))
        assert scout[state] == left[state]


@settings(max_examples=100)
@given(st.one_of(MIXED).filter(is_small), st.text("UDLR", min_size=10, max_size=40))
def test_a_study_judges_every_move_as_the_table_does(maze, moves):
    rules, steps = Rules(maze), []
    state = rules.start
    for move in moves:
        if not (rules.is_goal(state) or rules.is_caught(state)) and (made := rules.step(state, move)):
            steps.append(made)
            state = made.state
    left, scout = Search.for_shortest(rules).moves_to_goal(), Scout(rules)
    list(scout.search_from(rules.start))
    list(scout.study(steps))
    assert [scout[made.state] for made in steps] == [left[made.state] for made in steps]


def test_par_is_proved_long_before_every_state_is_seen():
    guide = Guide(Maze.from_rows(["S" + "." * 12, *[".$" * 6 + ".", "." * 13] * 5, "." * 12 + "G"]))
    assert (guide.par, guide.is_proven) == (UNKNOWN, False)
    guide.think(100)
    assert (guide.par, guide.is_proven, len(guide.route)) == (23, True, 23)


@pytest.mark.parametrize(
    ("route", "par"),
    [
        (LONG_WAY, 20),
        ("DDRRLLUU" + LONG_WAY, 20),
        (LONGER_WAY, 22),
        ("", UNKNOWN),
        ("DDD", UNKNOWN),
        ("UU", UNKNOWN),
        ("?", UNKNOWN),
    ],
)
def test_without_a_proof_only_a_valid_route_is_the_best_known(small_budget, route, par):
    guide = Guide(maze_of(ROOMY), known_route=route).think_through()
    assert (guide.par, guide.is_proven) == (par, False)


def test_a_proof_replaces_a_longer_route_from_the_file():
    guide = Guide(maze_of(ROOMY), known_route=LONGER_WAY)
    assert guide.par == 22
    while not guide.is_proven:
        guide.think(1000)
    assert guide.par == len(guide.route) == 16


def test_a_file_keeps_a_route_that_could_not_be_found_again():
    def kept(rows, route):
        return read_maze(write_maze(maze_of(rows), ".maze", fields={"route": route})).fields.get("route")

    assert kept(ROOMY, LONG_WAY) == LONG_WAY
    assert kept(ROOMY, "DDD") is None
    assert kept("S.G", "RR") is None


def scored(capsys, tmp_path, route, known=""):
    (tmp_path / "a.maze").write_text(f"meiro 3\nroute: {known}\n\n{maze_of(ROOMY)}")
    assert main(["score", "a.maze", route, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_score_says_whether_par_is_proven(capsys, tmp_path, small_budget):
    unproven = {"finished": True, "moves": 22, "par": 20, "mistakes": [], "proven": False}
    assert scored(capsys, tmp_path, LONGER_WAY, LONG_WAY) == unproven
    assert scored(capsys, tmp_path, LONG_WAY, LONGER_WAY)["par"] == 20
    assert scored(capsys, tmp_path, "D")["par"] is None
    assert main(["solve", "a.maze"]) == 2
