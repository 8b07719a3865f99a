from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core import codes
from game.core.generate.edition1.generators import GENERATORS, Plan
from game.core.generate.edition2.search import SYMBOLS, BestRoutes, without
from game.core.generate.recipe import Recipe
from game.core.messages import MeiroError, Stage
from game.core.search.guide import Guide
from game.core.tiles import kinds_among
from tests.support import sampled

ALL = frozenset(SYMBOLS)
LOOPS = (0, 0.2, 1)
sides = st.integers(2, 7).map(lambda half: 2 * half + 1)
kind_sets = st.frozensets(st.sampled_from(sorted(ALL)), min_size=1, max_size=3)
plans = st.builds(Plan, sides, sides, st.sampled_from(list(GENERATORS)), st.sampled_from(LOOPS), kind_sets)


def build(kinds, seed, size=(41, 25)):
    plan = Plan(*size, list(GENERATORS)[seed % 7], LOOPS[seed % 3], frozenset(kinds))
    return Recipe(plan, seed, edition=2).build()


def best_paths(maze):
    """Every shortest route, written out as the tiles that it crosses."""
    guide = Guide(maze)
    paths = {guide.rules.start: {()}}
    for layer in guide.shortest_steps():
        for state, made in layer:
            paths.setdefault(made.state, set()).update(path + made.path[1:] for path in paths[state])
    return {path for state in paths if guide.rules.is_goal(state) for path in paths[state]}


@pytest.mark.sweep
@settings(max_examples=8, deadline=None)
@given(plans, st.integers(0, 2**32))
def test_even_a_tiny_maze_can_be_solved_and_has_only_the_chosen_kinds(plan, seed):
    maze = Recipe(plan, seed, edition=2).build()
    assert Guide(maze).par > 0
    assert {kind.id for kind in kinds_among(maze.specials)} <= plan.tile_kinds


@pytest.mark.parametrize("kind", sorted(ALL))
def test_each_kind_matters_alone(kind):
    for seed in range(7):
        assert BestRoutes(build([kind], seed)).tiles_matter(), seed


@pytest.mark.parametrize("seed", sampled([3, 4], every=2))
def test_in_a_mixture_every_kind_changes_the_best_route(seed):
    maze = build(ALL, seed)
    best = best_paths(maze)
    assert BestRoutes(maze).tiles_matter()
    for kind, symbols in SYMBOLS.items():
        assert best.isdisjoint(best_paths(without(maze, symbols))), kind


@pytest.mark.parametrize("seed", range(7))
def test_the_best_route_uses_a_portal_but_walks_most_of_the_way(seed):
    guide = Guide(maze := build(["portals"], seed))
    assert any(made.tile != made.entered for made in guide.route_from(guide.rules.start))
    assert guide.par > Guide(without(maze)).par / 2


GOLDEN = {
    "2M01-900S-683Z-2000-04XE": "169d1c2a2b35",
    "2K00-Z00N-000D-2000-04P9": "38496f14a966",
    "2N00-N00F-Z80J-2000-04XF": "4baffd43ab25",
    "2P00-N00F-6830-2000-04ZH": "0fe9b2a49234",
}


@pytest.mark.parametrize(("code", "digest"), GOLDEN.items())
def test_a_code_names_its_maze_for_ever(code, digest):
    assert sha256(str(codes.decode(code).build()).encode()).hexdigest()[:12] == digest


@given(plans, st.booleans())
def test_a_code_carries_any_of_the_kinds(plan, fog):
    recipe = Recipe(plan, 7, 2, fog)
    assert codes.decode(codes.encode(recipe)) == recipe


@pytest.mark.parametrize("kind", ["mud", "switches", "chaser"])
def test_the_first_edition_refuses_the_later_kinds(kind):
    with pytest.raises(MeiroError, match="not in edition 1"):
        Recipe(Plan(11, 11, tile_kinds=frozenset([kind])), 0, edition=1)


def test_a_plan_refuses_a_cat_in_a_large_maze():
    with pytest.raises(MeiroError, match="too large for a cat"):
        Plan(41, 37, tile_kinds=frozenset(["chaser"]))


def test_placing_tiles_can_be_cancelled():
    def cancel(stage, share):
        if stage is Stage.SEARCHING:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        Recipe(Plan(41, 25, tile_kinds=ALL), 0, edition=2).build(cancel)
