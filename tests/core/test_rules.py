import math
from dataclasses import replace
from typing import NamedTuple

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.corridors import corridor
from game.core.generate.edition1.generators import GENERATORS, Plan
from game.core.generate.recipe import Recipe
from game.core.maze import find
from game.core.rules import Rules, route_cost
from game.core.search.guide import Guide
from game.core.search.solving import solve
from game.core.search.state_search import Search
from game.core.tiles import KINDS
from tests.support import maze_of, random_mazes, run_of

KIND_IDS = [kind.id for kind in KINDS if kind.version == 1]
EVERYTHING = "........###~~~aAbB^v<>1::!=-M"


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


class Position(NamedTuple):
    here: complex
    keys: frozenset
    swapped: bool
    cat: complex | None
    crates: frozenset
    pits: frozenset


def state_graph(maze):
    """The rules written a second time, from the manual, for networkx to search."""
    symbols = {complex(r, c): symbol for r, row in enumerate(maze.rows) for c, symbol in enumerate(row)}
    goals, arrows = {complex(*goal) for goal in maze.goals}, {1: "v", -1: "^", 1j: ">", -1j: "<"}

    def all_of(symbol):
        return frozenset(at for at in symbols if symbols[at] == symbol)

    def moved(position, way):
        here, keys, swapped, cat, crates, pits = position

        def is_wall(at):
            symbol = symbols.get(at, "#")
            is_locked = symbol in "ABC" and symbol.lower() not in keys
            return symbol in "#" + "=-"[swapped] or is_locked or at in crates | pits

        def is_blocked(at):
            return is_wall(at) or (symbols[at] in "^v<>" and symbols[at] != arrows[way])

        if here + way in crates:
            beyond = here + 2 * way
            if symbols.get(beyond, "#") not in ".M$O" or beyond in crates or beyond == cat:
                return None
            crates, pits = crates - {here + way} | {beyond} - pits, pits - {beyond}
        entered = []
        while not is_blocked(at := here + way * (len(entered) + 1)):
            entered.append(at)
            if symbols[at] != "~":
                break
        if entered and symbols[entered[-1]] == "1":
            entered += all_of("1") - {entered[-1]}
        if not entered or entered[-1] == here or cat in entered:
            return None
        at = entered[-1]
        keys, swapped = keys | {symbols[at]} & set("abc"), swapped != (symbols[at] == "!")
        for _ in range(2 * (cat is not None and at not in goals)):
            gap = at - cat
            ways = [math.copysign(1, part) * unit for part, unit in ((gap.imag, 1j), (gap.real, 1)) if part]
            cat += next((way for way in ways if not is_wall(cat + way)), 0)
        return None if cat == at else Position(at, keys, swapped, cat, crates, pits)

    graph, cat = nx.MultiDiGraph(), next(iter(all_of("M")), None)
    states = [Position(complex(*maze.start), frozenset(), False, cat, all_of("$"), all_of("O"))]
    graph.add_nodes_from([states[0], "end"])
    for state in states:
        if state.here in goals:
            graph.add_edge(state, "end", weight=0)
            continue
        for after in filter(None, (moved(state, way) for way in arrows)):
            if after not in graph:
                states.append(after)
            graph.add_edge(state, after, weight=3 if symbols[after.here] == ":" else 1)
    return graph, states


def with_few_crates(maze):
    return maze.painted(dict.fromkeys(list(find(maze.rows, "$"))[3:], "."))


@settings(max_examples=600)
@given(random_mazes(EVERYTHING) | random_mazes(".....##M:!=-") | random_mazes("....#~~~1M"))
def test_par_and_the_number_of_routes_agree_with_networkx(maze):
    check_against_networkx(maze)


@pytest.mark.sweep
@settings(max_examples=400)
@given(random_mazes(EVERYTHING + "...$$$$OO") | random_mazes("......###$$OM") | random_mazes("....##~~$$O1"))
def test_with_crates_they_agree_too(maze):
    check_against_networkx(with_few_crates(maze))


def check_against_networkx(maze):
    graph, states = state_graph(maze)
    guide, route = Guide(maze), solve(maze)
    assert len(list(Search.for_shortest(guide.rules).states())) == len(states)
    if not nx.has_path(graph, states[0], "end"):
        assert (route, guide.par, guide.count_routes()) == (None, -1, 0)
        return
    assert route_cost(maze, route) == guide.par == nx.dijkstra_path_length(graph, states[0], "end")
    assert guide.rules.is_goal(list(guide.rules.follow(route))[-1].state)
    paths = {tuple(path) for path in nx.all_shortest_paths(graph, states[0], "end", "weight")}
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
    assert solve(Recipe(plan, seed, edition=1).build())


@pytest.mark.parametrize(
    ("extra", "symbols"), list(zip(KIND_IDS, ["abcABC", "^v<>", "~", "123"], strict=True))
)
def test_each_kind_adds_its_own_tiles(extra, symbols):
    assert Recipe.of(Plan(45, 25, "prim", 0.2, frozenset([extra])), 1, edition=1).build().specials == symbols
