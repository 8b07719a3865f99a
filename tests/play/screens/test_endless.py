from game.core import codes
from game.core.generate.library import LIBRARY_KINDS
from game.core.generate.recipe import Puzzle, Recipe
from game.core.run import Run
from game.play.dealing import next_seed

PLAN = Puzzle("chaser", 1)


def begin(game):
    game.app.home()
    game.click("puzzle", "chapters", "chaser 1")
    return codes.decode(game.run.code).seed


def skip(game):
    game.press("n")
    return codes.decode(game.run.code).seed


def see_all_but(game, *puzzles):
    for seed in sorted(set(range(100)) - set(puzzles)):
        game.app.histories.mark_seen(Recipe.of(PLAN, seed).build())


def test_it_offers_the_librarys_kinds(game):
    game.click("puzzle", "chapters")
    assert [name[:-2] for name in game.widgets() if name.endswith(" 5")] == list(LIBRARY_KINDS)


def test_all_are_dealt_in_a_shuffled_order_across_restarts_before_any_is_mirrored(launch):
    seeds = []
    for _ in range(4):
        game = launch()
        seeds += [begin(game), *(skip(game) for _ in range(24))]
    assert seeds != sorted(seeds) == list(range(100))
    assert game.run.origin.kind == PLAN
    assert skip(game) >= 100


def test_what_another_window_deals_meanwhile_is_not_dealt_again(launch):
    first = launch()
    see_all_but(first, 10, 20, 30)
    seeds = [begin(first)]
    first.wait(1)
    seeds.append(begin(launch()))
    first.app.database.flush()
    assert sorted([*seeds, skip(first)]) == [10, 20, 30]


def test_a_mirror_image_opened_by_its_code_counts_as_seen_and_n_goes_on_by_the_same_rule(game):
    see_all_but(game, 10, 20)
    game.play(Run.of(Recipe.of(PLAN, 310)))
    assert skip(game) == 20


def test_n_after_a_puzzle_of_the_second_edition_deals_from_the_library(game):
    first = game.play(Run.of(Recipe(Puzzle("ice", 1), 5, edition=2)))
    game.press("n")
    assert (game.run.origin.kind, game.run.origin.edition) == (first.origin.kind, 3)


def test_the_climb_deals_what_endless_has_not(game):
    see_all_but(game, 42)
    game.click("climb", "climb")
    for _ in range(2):
        game.walk(game.run.guide.route)
        game.press("return")
    assert codes.decode(game.run.code) == Recipe.of(PLAN, 42)


def test_when_every_image_is_seen_any_may_come_again(game):
    for seed in range(400):
        game.app.histories.mark_seen(Recipe.of(PLAN, seed).build())
    assert len({next_seed(game.app.database, PLAN) for _ in range(9)}) > 1


def test_a_puzzle_is_counted_as_solved_once_and_not_if_its_route_was_shown(game):
    for seed, is_hinted in ((1, False), (1, False), (101, False), (2, False), (3, True)):
        run = game.play(Run.of(Recipe.of(PLAN, seed)))
        run.hinted = is_hinted
        game.walk(run.guide.route)
        game.press("m")
    assert game.scene.endless.progress_text(PLAN) == "2 of 100 solved, 2 at par"
