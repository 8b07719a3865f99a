import math
from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.corridors import corridor
from game.core.generate.generators import GENERATORS, Plan
from game.core.generate.recipe import Recipe
from game.core.rules import Rules
from game.core.search.guide import Guide
from game.core.search.solving import solve
from game.core.search.state_search import Search
from game.core.tiles import KINDS
from tests.support import maze_of, random_mazes, run_of

KIND_IDS = [kind.id for kind in KINDS]
EVERYTHING = "......##~~~aAbB^v<>1"


@pytest.mark.parametrize(
    ("text", "route", "tile", "keys"),
    [
        ("Sa.G", "RRL", (0, 1), "a"),
        ("bSaABG", "RLLRRRR", (0, 4), "ab"),
        ("S>.G", "RL", (0, 0), ""),  # leaving a one-way is free
        ("S~~..G", "R", (0, 3), ""),
        ("S~~#G", "R", (0, 2), ""),
        ("GS~~", "R", (0, 3), ""),
        ("S~~AG", "R", (0, 2), ""),
        ("S~~<G", "R", (0, 2), ""),
        ("S~>~G", "R", (0, 2), ""),
        ("S~a~G", "R", (0, 2), "a"),
        ("S~G~", "R", (0, 2), ""),
        ("S1#1~.G", "R", (0, 3), ""),
        ("S~1#1~.G", "R", (0, 4), ""),
        ("S1#1.G", "RRL", (0, 1), ""),
    ],
)
def test_where_a_route_leads(text, route, tile, keys):
    run = run_of(text, route)
    assert (run.tile, run.rules.keys_held(run.state)) == (tile, keys)


@pytest.mark.parametrize("text", ["SAG", "S<G", "S^G", "SvG"])
def test_what_cannot_be_entered_is_a_bump(text):
    assert run_of(text).move("R") is None


def test_a_portal_that_leads_back_to_the_same_tile_is_no_move():
    assert run_of("S11G", "R").move("L") is None


@pytest.mark.parametrize(("text", "moves"), [("S.a..G", 2), ("S.~~..G", 2), ("S.1#1.G", 2), ("S.>..G", 5)])
def test_running_stops_where_something_happened(text, moves):
    rules = Rules(maze_of(text))
    assert len(list(corridor(rules, rules.start, "R"))) == moves


def state_graph(maze):
    """The rules written a second time, from the manual, for networkx to search."""
    symbols = {complex(r, c): symbol for r, row in enumerate(maze.rows) for c, symbol in enumerate(row)}
    arrows = {1: "v", -1: "^", 1j: ">", -1j: "<"}
    graph = nx.MultiDiGraph()
    for here in symbols:
        for keys in map(frozenset, ("", "a", "b", "ab")):
            graph.add_node((here, keys))
            if (here.real, here.imag) in maze.goals:
                graph.add_edge((here, keys), "end")
                continue
            for way, arrow in arrows.items():
                open_to_us = {".", "~", "a", "b", "1", arrow, *(key.upper() for key in keys)}
                at = here + way
                if symbols.get(at) not in open_to_us:
                    continue
                while symbols[at] == "~" and symbols.get(at + way) in open_to_us:
                    at += way
                if symbols[at] == "1":
                    at = next((other for other in symbols if symbols[other] == "1" and other != at), at)
                graph.add_edge((here, keys), (at, keys | {symbols[at]} & {"a", "b"}))
    return graph


@settings(max_examples=250)
@given(random_mazes(EVERYTHING))
def test_par_and_the_number_of_routes_agree_with_networkx(maze):
    graph, start = state_graph(maze), (complex(*maze.start), frozenset())
    guide, route = Guide(maze), solve(maze)
    if not nx.has_path(graph, start, "end"):
        assert (route, guide.par, guide.count_routes()) == (None, -1, 0)
        return
    assert len(route) == guide.par == nx.shortest_path_length(graph, start, "end") - 1
    assert list(Rules(maze).follow(route))[-1].tile in maze.goals
    paths = nx.all_shortest_paths(graph, start, "end")
    assert guide.count_routes() == sum(
        math.prod(map(graph.number_of_edges, path, path[1:])) for path in paths
    )


@given(random_mazes())
def test_the_fast_search_agrees_with_the_one_that_asks_the_rules(maze):
    maze = replace(maze, goals=maze.goals[:1])
    assert solve(maze) == Search.for_shortest(Rules(maze)).route()


sides = st.integers(2, 10).map(lambda cells: 2 * cells + 1)


@settings(max_examples=300)
@given(
    st.builds(
        Plan,
        sides,
        sides,
        st.sampled_from(list(GENERATORS)),
        st.sampled_from([0, 0.3, 1]),
        st.frozensets(st.sampled_from(KIND_IDS), min_size=1),
    ),
    st.integers(0, 10**6),
)
def test_a_custom_maze_with_special_tiles_is_always_solvable(plan, seed):
    assert solve(Recipe(plan, seed).build())


@pytest.mark.parametrize(
    ("extra", "symbols"), list(zip(KIND_IDS, ["abcABC", "^v<>", "~", "123"], strict=True))
)
def test_each_kind_adds_its_own_tiles(extra, symbols):
    assert Recipe(Plan(45, 25, "prim", 0.2, frozenset([extra])), 1).build().specials == symbols
