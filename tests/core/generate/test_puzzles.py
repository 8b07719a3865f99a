"""Generated puzzles against what is promised of them, checked without the generator's own measures."""

import math
from functools import cache
from hashlib import sha256
from itertools import product
from random import Random

import networkx as nx
import pytest

from game import load
from game.cli import main
from game.core import codes
from game.core.generate.edition2.puzzles import PUZZLE_KINDS
from game.core.generate.recipe import Puzzle, Recipe
from game.core.maze import find
from game.core.search.guide import Guide
from game.core.tiles import KEYS, kinds_among
from tests.support import graph_of, sampled

every_puzzle = pytest.mark.parametrize(
    ("kind", "grade"), sampled(product(PUZZLE_KINDS, range(1, 6)), every=4)
)
# Seeds and codes name puzzles for ever. If one of these fails, the change is wrong, not the digest.
GOLDEN = {
    "keys": "4bbe63 1a57c8 c5c6b7 555c38 c4a455",
    "one-ways": "0f6f41 129b62 969e1b 5298e6 640278",
    "ice": "d9ee38 3783bc 569386 df064a da2f2a",
    "portals": "8c1402 9c3f55 7a8f46 87dd98 7c2c99",
    "switches": "eb33e8 ec6eec 3ca39e 0714be 347de4",
    "mud": "9de67c f50742 e30231 8c416a e7e149",
    "chaser": "aa4653 b271bd cc124d a69ae3 279a44",
    "mixed": "0d4bfa d222a2 878bb6 49d9ad df9120",
}


@cache
def guide_of(kind, grade, seed=1):
    return Guide(Recipe(Puzzle(kind, grade), seed, edition=2).build())


def digest(maze):
    return sha256(str(maze).encode()).hexdigest()[:6]


def share_of_pars(guide, runs):
    """Of a player who mostly heads for G and never returns to a state."""
    chance, pars = Random(0), 0
    for _ in range(runs):
        states, moves = [guide.rules.start], 0
        while moves < guide.par and (
            ways := [way for way in guide.rules.steps_from(states[-1]) if way.state not in states]
        ):
            chance.shuffle(ways)
            made = (
                ways[0]
                if chance.random() < 0.2
                else min(ways, key=lambda way: math.dist(way.tile, guide.maze.goals[0]))
            )
            states.append(made.state)
            moves += made.cost
        pars += moves == guide.par and guide.rules.is_goal(states[-1])
    return pars / runs


@every_puzzle
def test_a_puzzle_is_small_tidy_and_of_its_grade_for_ever(kind, grade):
    guide = guide_of(kind, grade)
    maze = guide.maze
    assert (maze.width <= 21, maze.height <= 15, guide.count_routes()) == (True, True, 1)
    kinds = [each.id for each in kinds_among(maze.specials)]
    assert len(kinds) > 1 if kind == "mixed" else kinds == [kind]

    # Its tiles matter: the one route that makes par is no shortest route of the bare maze.
    bare_par = nx.shortest_path_length(graph_of(maze), maze.start, maze.goals[0])
    steps = list(guide.rules.follow(guide.route))
    assert sum(len(made.path) - 1 for made in steps) > bare_par or any(
        made.tile != made.entered for made in steps
    )
    assert guide.par != bare_par

    # It is tidy: each tile changes par or its route. A key may be a decoy, if its door is there.
    for symbol in maze.specials.replace("~", "" if kind == "ice" else "~"):
        for tile in find(maze.rows, symbol):
            fewer = Guide(maze.painted({tile: "."}))
            is_decoy = symbol in KEYS and symbol.upper() in maze.specials
            assert is_decoy or (fewer.par, fewer.route, fewer.count_routes()) != (
                guide.par,
                guide.route,
                1,
            ), (symbol, tile)

    least, most = {1: (0.18, 0.52), 2: (0, 0.2), 3: (0, 0.04)}.get(grade, (0, 0.007))
    assert least <= share_of_pars(guide, 150) <= most
    assert digest(maze) == GOLDEN[kind].split()[grade - 1]


@pytest.mark.parametrize(("kind", "version"), [("keys", 1), ("mud", 2)])
def test_generate_prints_a_maze_file_with_a_short_code(capsys, kind, version):
    assert main(["generate", "--puzzle", kind, "--grade", "2", "--seed", "1"]) == 0
    printed = capsys.readouterr().out
    code = printed.split()[3]
    assert (printed.split("\n")[0], len(code)) == (f"meiro {version}", 12)
    assert load(printed.encode()) == load(code) == guide_of(kind, 2).maze
    assert codes.find(f"try {code.replace('-', ' ')} now") == code.replace("-", " ")


def test_a_sheet_of_puzzles(tmp_path):
    assert main(["sheet", "out.pdf", "--puzzle", "mixed", "--grade", "1", "--seed", "1"]) == 0
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")
