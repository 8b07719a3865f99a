"""Exported pages, played in a real browser with real key and touch events."""

import os
import random
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from game.assets import puzzle_files
from game.cli import main
from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Recipe
from game.core.rules import MOVES
from game.core.search.guide import Guide
from game.formats.export.web import TitledMaze, page_words, write_page
from game.formats.opening import open_named
from game.i18n.translations import set_language
from game.play.help import first_stretch
from tests.support import maze_of, sampled

ARROWS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}
DESKTOP = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
CORRIDOR = maze_of("S..............G")
BEND = maze_of("##### #S..# ###.# #G..# #####")


def puzzle(number):
    (path,) = [path for path in puzzle_files() if path.name.startswith(f"{number}-")]
    return open_named(str(path)).maze


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("google-chrome") or shutil.which("chromium")
    if not program:
        reason = "needs chromium or google-chrome on the PATH"
        if os.environ.get("MEIRO_TEST_BROWSER"):
            pytest.fail(reason)
        pytest.skip(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


class Player:
    def __init__(self, page):
        self.page, self.problems, self.requests = page, [], []
        page.on("pageerror", lambda error: self.problems.append(error))
        page.on("console", lambda message: self.problems.append(message.text))
        page.on("request", lambda request: self.requests.append(request.url))
        self._devtools = page.context.new_cdp_session(page)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def walk(self, route):
        self.press(*(ARROWS[move] for move in route))

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def swipe(self, move, lifts=True):
        down, right = MOVES[move]
        self.touch("touchStart", (180, 250))
        for pixels in (30, 60, 120):
            self.touch("touchMove", (180 + right * pixels, 250 + down * pixels))
        if lifts:
            self.touch("touchEnd")

    def text(self, name):
        return self.page.locator(f"#{name}").text_content()

    @property
    def status(self):
        return self.page.get_by_role("status").text_content()

    def tiles(self, selector):
        """Where the elements are drawn on the board."""
        script = """all => all.map(element => new DOMMatrix(getComputedStyle(element).transform))
            .map(matrix => [matrix.f, matrix.e])"""
        return sorted(map(tuple, self.page.eval_on_selector_all(selector, script)))

    def can_see(self, selector):
        box, view = self.page.locator(selector).bounding_box(), self.page.viewport_size
        is_within_width = 0 <= box["x"] <= view["width"] - box["width"]
        return is_within_width and 0 <= box["y"] <= view["height"] - box["height"]


@pytest.fixture
def play(browser):
    """Opens a page of some mazes, or else page.html. Any error in its console, or request, fails the test."""
    players, path = [], Path("page.html").absolute()

    def open_page(*mazes, device=DESKTOP, title="Maze"):
        if mazes:
            path.write_bytes(write_page(title, [TitledMaze(title, maze) for maze in mazes], page_words()))
        player = Player(browser.new_page(**device))
        players.append(player)
        if device.get("has_touch"):  # so that a slow machine can't turn a swipe into a held finger
            player.page.clock.install(time=0)
            player.page.clock.pause_at(3600)
        player.page.goto(path.as_uri())
        return player

    yield open_page
    for player in players:
        player.page.close()
        assert (player.problems, set(player.requests)) == ([], {path.as_uri()})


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


@pytest.mark.parametrize(("detours", "stars"), [(0, "★★★"), (1, "★★☆"), (2, "★☆☆")])
def test_stars_follow_the_moves_over_par(play, detours, stars):
    player = play(CORRIDOR)
    player.walk("RL" * detours + "R" * 15)
    assert (player.status, player.text("stars")) == (f"{15 + 2 * detours} moves, par 15", stars)


def test_a_restart_does_not_undo_a_hint(play):
    player = play(BEND)
    player.press("h", "r")
    player.walk("RRDDLL")
    assert player.text("stars") == "★☆☆"


def test_among_pieces_only_a_hint_tells_that_no_route_is_left(play):
    player = play(maze_of("..## S$.G ..##"))
    player.walk("RR")  # the crate now stands in the only way to G
    assert player.status == ""
    player.press("h")
    assert player.status.startswith("G can no longer be reached")


def test_a_dead_end_among_one_ways_is_told_at_once(play):
    player = play(maze_of("G.S>."))
    player.walk("RR")
    assert player.status.startswith("G can no longer be reached")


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


@pytest.mark.parametrize(
    ("language", "undo", "result"),
    sampled([("en", "Undo", "6 moves, par 6"), ("ja", "戻す", "6手（パー6）")], every=2),
)
def test_a_phone_plays_by_swipes_and_taps(play, language, undo, result):
    set_language(language)
    player = play(BEND, device=PHONE)
    for _ in range(4):  # only some swipes are quick enough to pass for a fling, which swallows a tap
        player.swipe("R")
        assert player.text("moves") == "1"
        player.page.get_by_role("button", name=undo).tap()
        assert player.text("moves") == "0"
    for move in "RRDDLL":
        player.swipe(move)
    assert (player.status, player.page.locator("html").get_attribute("lang")) == (result, language)


def test_a_resting_finger_keeps_walking_until_it_is_lifted(play):
    player = play(CORRIDOR, device=PHONE)
    player.swipe("R", lifts=False)
    player.page.clock.run_for(1000)
    player.touch("touchEnd")
    moves = int(player.text("moves"))
    player.page.clock.run_for(1000)
    assert int(player.text("moves")) == moves > 2


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("size", sampled([[320, 568], [667, 375], [1280, 720]], every=3))
def test_everything_fits_the_screen(play, language, size):
    set_language(language)
    viewport = {"width": size[0], "height": size[1]}
    player = play(*[puzzle("9-8")] * 2, device=PHONE | {"viewport": viewport}, title="long " * 40)
    for name in ("board", "par", "status", "legend", "hint", "restart"):
        assert player.can_see(f"#{name}"), name
    assert player.page.locator("#legend li").count() == 7


def test_the_view_of_a_large_maze_follows_the_player(play):
    maze = Recipe.of(Plan(201, 5, "prim", 0.5), 1).build()
    player = play(maze, device=DESKTOP)
    player.walk(Guide(maze).route[:90])
    assert player.can_see("#player") and not player.can_see("#board")
    player.press("m")
    assert player.can_see("#board")


def test_a_page_of_several_has_next_and_a_chooser_that_keeps_stars(play):
    player = play(BEND, maze_of("SG"))
    player.press("n")
    player.walk("RRDDLL")
    player.page.get_by_role("button", name="Next").click()
    player.walk("R")
    assert (player.status, player.page.locator("#next").is_visible()) == ("1 move, par 1", False)
    player.page.reload()
    assert player.page.locator("nav button").all_text_contents() == ["1★★★", "2★★★"]
    player.page.locator("nav button").last.click()
    assert player.text("par") == "1"


@pytest.mark.parametrize("title", ["</script><img src=x>", "</title><!--<script> $style {n} &amp; \"'"])
def test_a_title_stays_text(play, title):
    player = play(BEND, BEND, title=title)
    assert (player.page.title(), player.text("title"), player.text("subtitle")) == (title,) * 3
    assert (player.page.locator("img").count(), player.text("par")) == (0, "6")


def test_the_policy_stops_a_script_that_meiro_did_not_write(play):
    page = write_page("Maze", [TitledMaze("Maze", BEND)], page_words())
    Path("page.html").write_bytes(page.replace(b"</body>", b"<script>document.title = 'ran'</script></body>"))
    player = play()
    assert player.page.title() == "Maze"
    assert "Content Security Policy" in player.problems.pop()
