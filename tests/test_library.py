"""Edition 3. `python -m scripts.library.check` checks every puzzle, and this checks a sample."""

import random
from datetime import date, timedelta
from itertools import product

import networkx as nx
import pytest

import game
from game.cli import main
from game.core import codes
from game.core.generate.library import DAILY_PUZZLES, GRADES, LIBRARY_KINDS, library_puzzle
from game.core.generate.recipe import Puzzle, Recipe, daily_recipe
from game.core.search.guide import Guide
from scripts.library import conditions
from scripts.library.check import faults_of_files
from scripts.library.files import FOLDER, read_library
from tests.core.test_rules import state_graph
from tests.released.recording import digest

PLANS = [Puzzle(kind, grade) for kind, grade in product(LIBRARY_KINDS, GRADES)]


def printed(capsys, arguments):
    assert main(["generate", *arguments.split()]) == 0
    return capsys.readouterr().out


def test_the_files_are_full_small_and_free_of_twins():
    assert list(faults_of_files(FOLDER, read_library(FOLDER))) == []


@pytest.mark.parametrize("plan", PLANS, ids=str)
def test_a_sample_meets_every_condition_in_any_mirror_image(plan):
    seed = random.Random(str(plan)).randrange(100)
    mazes = [library_puzzle(plan.kind, plan.grade, seed + 100 * image) for image in range(4)]
    graph, states = state_graph(mazes[0])
    assert len(set(mazes)) == 4
    assert {Guide(maze).par for maze in mazes} == {nx.dijkstra_path_length(graph, states[0], "end")}
    assert list(conditions.Puzzle(str(mazes[0]).replace("\n", "/")).faults(plan.kind, plan.grade)) == []


@pytest.mark.parametrize(
    ("rows", "kind", "fault"),
    [
        ("#################/#S......$......G#/#################", "crates", "it is too large"),
        ("############/#S........G#/#$.#########/############", "crates", "it has too few waypoints"),
        ("############/#S........G#/#$.#########/############", "crates", "a piece does not matter"),
    ],
)
def test_the_conditions_refuse_a_poor_puzzle(rows, kind, fault):
    assert fault in conditions.Puzzle(rows).faults(kind, 1)


def test_two_years_of_dailies_are_all_different_and_each_week_rises():
    monday = date(2027, 1, 4)
    recipes = [daily_recipe(monday + timedelta(days), 3) for days in range(DAILY_PUZZLES)]
    assert len({recipe.build() for recipe in recipes}) == len(recipes) > 2 * 365
    for first in range(0, len(recipes), 7):
        grades = [recipe.shown_kind.grade for recipe in recipes[first : first + 7]]
        assert (grades[0], grades, grades[-1]) == (1, sorted(grades), 5)


def test_the_command_and_the_code_name_the_same_puzzle(capsys):
    recipe = Recipe.of(Puzzle("ice", 2), 107)
    assert game.load(printed(capsys, "--puzzle ice --grade 2 --seed 107 --edition 3")) == recipe.build()
    assert game.load(codes.encode(recipe)) == recipe.build()
    assert codes.encode(recipe) == codes.encode(Recipe.of(Puzzle("ice", 2), 507))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--puzzle mud --edition 3", "only in 2"),
        ("--puzzle crates --edition 2", "only in 3"),
        ("--puzzle crates --grade 6", "from 1 to 5"),
        ("--puzzle boxes", "crates"),
    ],
)
def test_what_the_library_lacks_is_refused(capsys, arguments, cause):
    assert (main(["generate", *arguments.split()]), cause in capsys.readouterr().err) == (2, True)


def digest_of(mazes):
    return digest("\n\n".join(map(str, mazes)))


@pytest.mark.parametrize(
    ("kind", "pinned"),
    [
        ("chaser", "6c3b9e4d9e498fbc"),
        ("crates", "5b087d3f25ebb9f5"),
        ("switches", "81ff9adf90f134a9"),
        ("ice", "426802f6fd62c38f"),
        ("mixed", "63f4c0993b729d29"),
    ],
)
def test_every_seed_names_the_same_puzzle_for_ever(kind, pinned):
    assert digest_of(library_puzzle(kind, grade, seed) for grade in GRADES for seed in range(400)) == pinned


def test_every_date_names_the_same_puzzle_for_ever():
    days = map(date.fromordinal, range(739_001, 742_001))
    assert digest_of(daily_recipe(day, 3).build() for day in days) == "638d32cf18421313"
