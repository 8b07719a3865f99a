"""Exported pages, played in a real browser with real key and touch events."""

import random
from pathlib import Path

import pytest

from game.assets import puzzle_files
from game.cli import main
from game.core.corridors import corridor
from game.core.generate.recipe import Recipe
from game.core.search.guide import Guide
from game.formats.export.web.page import TitledMaze, write_page
from game.formats.opening import open_named
from game.i18n import phrases
from game.i18n.translations import set_language
from game.play.help import first_stretch
from game.play.sharing import share_text
from tests.browser.player import DESKTOP, PHONE
from tests.support import maze_of, sampled

CORRIDOR = maze_of("S..............G")
BEND = maze_of("##### #S..# ###.# #G..# #####")
FORKS = maze_of("S..#.#. ##.#.#. ##..... ####.## ####..G")


def puzzle(number):
    (path,) = [path for path in puzzle_files() if path.name.startswith(f"{number}-")]
    return open_named(str(path)).maze


@pytest.fixture
def play(visit):
    """Opens a page of some mazes, or else page.html."""
    path = Path("page.html").absolute()

    def open_page(*mazes, title="Maze", **options):
        if mazes:
            path.write_bytes(write_page(title, [TitledMaze(title, maze) for maze in mazes]))
        player = visit(path.as_uri(), **options)
        assert set(player.requests) <= {path.as_uri()}
        return player

    return open_page


def test_an_exported_maze_is_played_with_wasd(play):
    Path("bend.maze").write_text(f"meiro 1\ntitle: Round the bend\n\n{BEND}\n")
    assert main(["export", "bend.maze", "page.html"]) == 0
    player = play()
    player.press(*"wddssaad")  # the first is a bump, and the last comes after the goal
    assert (player.text("title"), player.status) == ("Round the bend", "6 moves, par 6")


@pytest.mark.parametrize("number", sampled(["9-8", "5-8", "11-7"], every=3))
def test_the_page_agrees_with_the_rules_on_a_random_walk_and_at_par(play, number):
    guide = Guide(puzzle(number))
    rules, player, steps, dice = guide.rules, play(guide.maze), [], random.Random(1)
    for _ in range(25):
        state = steps[-1].state if steps else rules.start
        if steps and (rules.is_caught(state) or dice.random() < 0.2):
            assert ("Caught" in player.status) == rules.is_caught(state)
            player.press("z")
            steps.pop()
        else:
            move = dice.choice("UDLR")
            player.walk(move)
            steps += filter(None, [rules.step(state, move)])
        state = steps[-1].state if steps else rules.start
        assert player.tiles("#player") == [rules.tile_of(state)]
        assert player.tiles("#pieces > g") == sorted(piece.tile for piece in rules.pieces(state))
        assert player.text("moves") == str(sum(made.cost for made in steps))
    player.press("r")
    player.walk(guide.route)
    assert (player.status, player.text("stars")) == (f"{guide.par} moves, par {guide.par}", "★★★")


@pytest.mark.parametrize("number", sampled(["4-6", "7-5", "10-4", "11-7"], every=2))
def test_the_hint_comes_in_the_same_stretches_as_the_games(play, number):
    guide = Guide(puzzle(number))
    rules, player, state = guide.rules, play(guide.maze), guide.rules.start
    player.press("h")
    while not rules.is_goal(state):
        stretch = first_stretch(rules, state, guide.route_from(state))
        assert player.status.startswith(f"{guide.moves_left(state)} move")
        for walked, made in enumerate(stretch):
            assert player.page.locator("#route").get_attribute("d").count("M") == len(stretch) - walked
            player.walk(made.move)
        state = stretch[-1].state
    assert player.text("stars") == "★☆☆"


@pytest.mark.parametrize(("detours", "stars"), sampled([(0, "★★★"), (1, "★★☆"), (2, "★☆☆")], every=2))
def test_stars_follow_the_moves_over_par(play, detours, stars):
    player = play(CORRIDOR)
    player.walk("RL" * detours + "R" * 15)
    assert (player.status, player.text("stars")) == (f"{15 + 2 * detours} moves, par 15", stars)


def test_a_hint_marks_only_its_own_run_and_outlasts_a_reload(play):
    player = play(BEND)
    player.press("h")
    player.page.reload()
    player.walk("RRDDLL")
    assert player.text("stars") == "★☆☆"
    player.press("r")
    player.walk("RRDDLL")
    assert player.text("stars") == "★★★"


@pytest.mark.parametrize(
    ("rows", "astray", "stars"),
    [("G.S>.", "RR", "★★★"), ("...## S$..G", "RRR", "★★☆")],
)
def test_a_hint_that_draws_nothing_costs_only_what_it_tells(play, rows, astray, stars):
    player = play(maze_of(rows))
    player.walk(astray)
    player.press("h", *"z" * len(astray))
    player.walk(Guide(maze_of(rows)).route)
    assert player.text("stars") == stars


@pytest.mark.parametrize("is_served", sampled([False, True], every=2))
def test_the_run_and_the_result_outlast_a_reload(visit, server, is_served):
    Path("page.html").write_bytes(write_page("Maze", [TitledMaze("One", BEND), TitledMaze("Two", FORKS)]))
    player = visit(f"{server}page.html" if is_served else Path("page.html").absolute().as_uri())
    player.walk("RRD")
    player.page.reload()
    assert player.text("moves") == "3"
    player.press("z")
    player.walk("DDLL")
    player.page.reload()
    assert (player.text("title"), player.status, player.text("stars")) == ("One", "6 moves, par 6", "★★★")


def test_undo_brings_back_a_restarted_run(play):
    player = play(BEND, FORKS)
    player.walk("RRD")
    player.page.locator("nav button").first.click()
    player.press("r", "r", "d", "r")
    player.page.reload()
    assert (player.text("moves"), player.status) == ("0", "Undo brings back your earlier run.")
    player.press("z", "z", "z")
    assert (player.text("moves"), player.tiles("#player")) == ("3", [(2, 3)])


def test_a_second_tab_lowers_no_stars(play):
    first = play(BEND, FORKS)
    second = play(beside=first)
    first.walk("RRDDLL")
    second.walk("RLRLRRDDLL")
    first.page.reload()
    assert (first.text("stars"), second.text("stars")) == ("★★★", "★☆☆")
    assert play(beside=first).page.locator("nav button").first.text_content() == "1★★★"


@pytest.mark.sweep
@pytest.mark.parametrize("stored", ["{", '{"run": {"route": "UU?R", "attempt": "x"}, "earlier": 7}', "[]"])
def test_a_spoilt_run_is_begun_again(play, stored):
    player = play(BEND)
    player.walk("R")
    player.page.evaluate("text => Object.keys(localStorage).forEach(key => localStorage[key] = text)", stored)
    player = play(beside=player)
    player.walk("RRDDLL")
    assert player.status == "6 moves, par 6"


@pytest.mark.parametrize(
    ("language", "keys", "route", "marks"),
    sampled(
        [
            ("en", "", "RRDDLL", {"attempt": 1}),
            ("ja", "dzh", "RLRRDDLL", {"attempt": 1, "undone": True, "hinted": True}),
            ("en", "drh", "RRDDLL", {"attempt": 2, "hinted": True}),
        ],
        every=2,
    ),
)
def test_share_gives_the_text_that_the_window_copies(play, language, keys, route, marks):
    set_language(language)
    Path("bend.maze").write_text(f"meiro 1\ntitle: Bend\n\n{BEND}\n")
    main(["export", "bend.maze", "page.html", "--lang", language])
    player, run = play(device=PHONE), open_named("bend.maze").run().replay(route)
    player.page.clock.run_for(65_000)
    player.press(*keys)
    player.walk(route)
    vars(run).update(marks, seconds=65)
    assert player.shared() == share_text(run, phrases.title(run.origin))


@pytest.mark.sweep
def test_without_a_share_sheet_the_result_is_copied(play):
    player = play(BEND, device=DESKTOP | {"permissions": ["clipboard-read", "clipboard-write"]})
    player.walk("RRDDLL")
    player.page.evaluate("delete Navigator.prototype.share")
    player.page.get_by_role("button", name="Share").click()
    player.page.get_by_text("The result is copied.").wait_for()
    assert player.page.evaluate("navigator.clipboard.readText()").startswith("Meiro · Maze · ★★★\n")


def test_among_pieces_only_a_hint_tells_that_no_route_is_left(play):
    player = play(maze_of("..## S$.G ..##"))
    player.walk("RR")  # the crate now stands in the only way to G
    assert player.status == ""
    player.press("h")
    assert player.status.startswith("G can no longer be reached")


@pytest.mark.sweep
def test_a_dead_end_among_one_ways_is_told_at_once(play):
    player = play(maze_of("G.S>."))
    player.walk("RR")
    assert player.status.startswith("G can no longer be reached")


@pytest.mark.sweep
def test_a_key_and_its_door_change_their_looks_and_undo_changes_them_back(play):
    player = play(maze_of("SaAG"))
    looks = player.page.locator("#looks")
    before = looks.inner_html()
    key, door = (player.page.locator(f"#look-{number}") for number in (0, 1))
    locked = door.inner_html()
    assert key.inner_html()
    player.walk("R")
    assert (key.inner_html(), door.inner_html() in ("", locked)) == ("", False)
    player.press("z")
    assert looks.inner_html() == before


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("language", "undo", "result"),
    sampled([("en", "Undo", "6 moves, par 6"), ("ja", "戻す", "6手（パー6）")], every=2),
)
def test_a_phone_plays_by_swipes_and_taps(play, language, undo, result):
    set_language(language)
    player = play(BEND.painted({(1, 2): ">"}), device=PHONE)
    for _ in range(4):  # only some swipes are quick enough to pass for a fling, which swallows a tap
        player.swipe("R")
        assert player.text("moves") == "1"
        player.page.get_by_role("button", name=undo).tap()
        assert player.text("moves") == "0"
    for move in "RRDDLL":
        player.swipe(move)
    assert (player.status, player.page.locator("html").get_attribute("lang")) == (result, language)


@pytest.mark.sweep
def test_a_resting_finger_keeps_walking_until_it_is_lifted(play):
    player = play(maze_of("S..............G ................"), device=PHONE)
    player.swipe("R", lifts=False)
    player.page.clock.run_for(1000)
    player.touch("touchEnd")
    moves = int(player.text("moves"))
    player.page.clock.run_for(1000)
    assert int(player.text("moves")) == moves > 2


def test_in_a_plain_maze_a_swipe_runs_as_far_as_shift_does_in_the_window(play):
    guide = Guide(Recipe.of("easy", 3).build())
    player, state = play(guide.maze, device=PHONE), guide.rules.start
    while not guide.rules.is_goal(state):
        move = guide.best_steps(state)[0].move
        player.swipe(move)
        state = list(corridor(guide.rules, state, move))[-1].state
        assert player.tiles("#player") == [guide.rules.tile_of(state)]


@pytest.mark.parametrize(
    ("strokes", "tile"), sampled([("R", (2, 4)), ("RDR", (2, 4)), ("RDRDR", (4, 6)), ("RU", (0, 4))], every=2)
)
def test_a_drag_steers_round_bends_and_on_from_a_fork(play, strokes, tile):
    player = play(FORKS, device=PHONE)
    player.drag(strokes)
    assert player.tiles("#player") == [tile]


@pytest.mark.sweep
@pytest.mark.parametrize("seed", sampled([5, 2, 7, 10, 11, 14], every=6))
def test_a_finger_that_traces_the_shortest_route_makes_par(play, seed):
    guide = Guide(Recipe.of("easy", seed).build())
    player = play(guide.maze, device=PHONE)
    box = player.page.locator("#board").bounding_box()
    tile, (row, column) = box["width"] / (guide.maze.width + 0.4), guide.maze.start
    player.drag(guide.route, tile, (box["x"] + (column + 0.7) * tile, box["y"] + (row + 0.7) * tile), 80)
    assert player.status == f"{guide.par} moves, par {guide.par}"


def test_a_tap_walks_to_a_tile_but_not_past_a_fork(play):
    player = play(FORKS, device=PHONE)
    box = player.page.locator("#board").bounding_box()
    for row, column in [(4, 6), (2, 2)]:
        tile = box["width"] / (FORKS.width + 0.4)
        player.page.touchscreen.tap(box["x"] + (column + 0.7) * tile, box["y"] + (row + 0.7) * tile)
    assert (player.tiles("#player"), player.text("moves")) == ([(2, 2)], "4")


def test_a_screen_reader_is_told_of_the_board_and_of_each_move(play):
    player = play(maze_of("S$.. a#.G"))
    told = player.page.get_by_role("img").get_attribute("aria-label")
    assert told.startswith(
        "A maze of 2 rows and 4 columns. You: row 1, column 1. Goal: row 2, column 4. Crate"
    )
    player.walk("U")
    assert player.text("said") == "Blocked: Up"
    player.walk("R")
    assert player.text("said").startswith(
        "You: row 1, column 2. Crate: row 1, column 3. You can go: Right (Crate)"
    )


def test_without_scripts_it_is_a_picture_with_its_rules_and_no_button(play):
    page = play(puzzle("10-1"), BEND, device=DESKTOP | {"java_script_enabled": False}).page
    assert (page.locator(".board:visible").count(), page.locator("button:visible").count()) == (2, 0)
    assert page.get_by_text("open this page as a link").is_visible()
    assert page.locator("#still li").first.is_visible()


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("size", sampled([[320, 568], [667, 375], [1280, 720]], every=3))
def test_everything_fits_the_screen(play, language, size):
    set_language(language)
    viewport = {"width": size[0], "height": size[1]}
    player = play(*[puzzle("9-8")] * 2, device=PHONE | {"viewport": viewport}, title="long " * 40)
    for name in ("board", "par", "status", "hint", "restart"):
        assert player.can_see(f"#{name}"), name
    player.page.locator("#legend li").last.scroll_into_view_if_needed()
    assert player.can_see("#legend li:last-child span") and player.can_see("#board")
    assert player.page.locator("#legend li").count() == 7


def test_a_large_maze_is_shown_whole_and_then_followed_with_a_pointer_to_g(play):
    maze = Recipe.of("hard", 1).build()
    player = play(maze, device=PHONE)
    assert (player.can_see("#board"), player.page.locator("#pointer").is_visible()) == (True, False)
    player.walk(Guide(maze).route[:8])
    assert [player.can_see(f"#{name}") for name in ("player", "pointer", "board")] == [True, True, False]
    player.press("m")
    assert player.can_see("#board")


def test_a_pack_opens_on_the_first_unsolved_maze_and_ends_with_a_total(play):
    first = play(BEND, maze_of("SG"), maze_of("S.G"))
    first.walk("RRDDLL")
    player = play(beside=first)
    assert player.text("par") == "1"
    player.press("n")
    player.walk("RLRR")
    player.page.get_by_role("button", name="Next").click()
    player.walk("R")
    assert (player.text("afterword"), player.page.locator("#next").is_visible()) == (
        "All solved, with 7 of 9 stars!",
        False,
    )


@pytest.mark.sweep
def test_a_long_row_of_mazes_shows_that_it_goes_on(play):
    page = play(*[maze_of("S" + "." * length + "G") for length in range(12)], device=PHONE).page
    assert (page.locator("#row-back").is_visible(), page.locator("#row-on").is_visible()) == (False, True)
    page.locator("#row-on").tap()
    page.locator("#row-back").wait_for()


@pytest.mark.parametrize(
    "title", sampled(["</script><img src=x>", "</title><!--<script> $style {n} &amp; \"'"], every=2)
)
def test_a_title_stays_text(play, title):
    player = play(BEND, BEND, title=title)
    assert (player.page.title(), player.text("title"), player.text("subtitle")) == (
        title,
        title,
        f"{title} · ★ 0/6",
    )
    assert (player.page.locator("img").count(), player.text("par")) == (0, "6")


def test_the_policy_stops_a_script_that_meiro_did_not_write(play):
    page = write_page("Maze", [TitledMaze("Maze", BEND)])
    Path("page.html").write_bytes(page.replace(b"</body>", b"<script>document.title = 'ran'</script></body>"))
    player = play()
    assert player.page.title() == "Maze"
    assert "Content Security Policy" in player.problems.pop()
