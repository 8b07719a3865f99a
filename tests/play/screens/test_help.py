"""The hint, the nudge, what they cost, and how that is forgotten."""

from datetime import date, timedelta

import pygame
import pytest
from pygame.event import Event

import game as meiro
from game.play.campaign import puzzle_run, puzzles
from game.storage import histories
from game.storage.facts import Fact
from game.ui import clipboard
from tests.support import released_database, run_of
from tests.ui.pixels import play, tile_pixels, tiles_with

ERRAND, AT_PAR = "a..S.A.G", "LLLRRRRRRR"


@pytest.fixture
def days_pass(monkeypatch):
    def go(days):
        monkeypatch.setattr(histories, "_today", lambda: (date.today() + timedelta(days)).toordinal())

    return go


@pytest.fixture
def written(game, monkeypatch):
    """Gives all the text of the next frame."""
    texts, canvas = [], type(game.app.canvas)
    text = canvas.text
    monkeypatch.setattr(
        canvas, "text", lambda *given, **named: texts.append(given[1]) or text(*given, **named)
    )

    def frame():
        texts.clear()
        game.send()
        return " | ".join(texts)

    return frame


def columns_marked(game):
    return sorted(column for _, column in tiles_with(game, game.app.theme.route))


def test_the_hint_goes_on_stretch_by_stretch(game):
    play(game, ERRAND)
    game.press("h")
    assert (game.scene.helping.ringed_tile, max(columns_marked(game))) == ((0, 0), 2)
    game.walk("L")
    assert game.scene.helping.ringed_tile == (0, 0)
    game.walk("LL")
    assert (game.scene.helping.ringed_tile, 6 in columns_marked(game)) == (None, True)


def test_the_hint_shows_where_the_crate_will_be(game):
    play(game, "S$.. #.## G.##")
    before = tile_pixels(game, (0, 2), part=0.4)
    game.press("h")
    assert (tile_pixels(game, (0, 2), part=0.4) != before).any(axis=-1).mean() > 0.9


@pytest.mark.parametrize("key", ["k", "shift+h"])
def test_a_nudge_marks_one_place_and_never_blocks_walking(game, key):
    run = play(game, ERRAND)
    game.press(key)
    assert (game.scene.helping.ringed_tile, {2, 4, 6} & set(columns_marked(game))) == ((0, 0), set())
    game.walk(AT_PAR[:3])
    assert game.scene.helping.ringed_tile is None
    game.walk(AT_PAR[3:])
    assert run.stars == 2


@pytest.mark.parametrize(("key", "price"), [("k", "Two stars at most"), ("h", "One star at most")])
def test_the_first_use_says_its_price_and_the_header_keeps_saying_it(game, written, key, price):
    play(game, ERRAND)
    game.press(key)
    assert (game.screen, f"{price} until tomorrow" in game.status()) == ("Play", True)
    game.walk("L")
    assert (price in game.status(), f"{price.lower()} until tomorrow" in written()) == (False, True)


@pytest.mark.parametrize(("key", "stars"), [("k", 2), ("h", 1)])
def test_help_lasts_for_the_day_and_finished_runs_keep_their_marks(game, days_pass, key, stars):
    game.play(run_of(ERRAND))
    game.press(key, "m")
    for day in (0, -1, 1):
        days_pass(day)
        game.play(run_of(ERRAND))
        game.walk(AT_PAR)
        game.press("m")
    assert [record.stars for record in game.app.runs.finished()] == [3, stars, stars]


def test_help_that_a_release_stored_lapses_after_the_day_of_its_last_run(days_pass):
    with released_database("database.sql", "release2") as database:
        (maze, day), *_ = database.read(
            "SELECT histories.maze, max(date(saved_at + utc_offset, 'unixepoch')) FROM histories"
            " JOIN runs USING (maze) WHERE hinted_on AND NOT solved_unaided GROUP BY maze"
        )
        history = histories.History(*database.read(histories.LOAD, [maze])[0])
    days_pass((date.fromisoformat(day) - date.today()).days)
    assert history.is_hinted
    days_pass((date.fromisoformat(day) - date.today()).days + 1)
    assert not history.is_hinted


@pytest.mark.parametrize("afterwards", [["r"], ["v", "escape", "r"], ["b", "escape", "r"]])
def test_a_route_that_was_just_walked_is_no_hint(game, afterwards):
    game.play(run_of(ERRAND))
    game.press("k")
    game.walk(AT_PAR)
    game.press(*afterwards)
    run = game.run
    game.walk(AT_PAR)
    assert (run.hinted, run.stars) == (False, 2)


@pytest.mark.parametrize(("keys", "is_first_try"), [([], True), (["right", "z"], False)])
def test_first_try_needs_a_run_with_no_undo(game, written, keys, is_first_try):
    game.play(run_of(ERRAND))
    game.press(*keys)
    game.walk(AT_PAR)
    assert ("First try!" in written()) == is_first_try


def test_every_new_kind_of_tile_is_explained_at_once_and_only_the_first_time(game, written):
    game.play(run_of("S!=1#1G#M"))
    rules = ("Stepping on a switch", "A portal puts", "The cat takes")
    assert [rule in written() for rule in rules] == [True, True, True]
    game.wait(5, frame=1)
    game.play(run_of("S!=1#1G#:"))
    assert [rule in written() for rule in (*rules, "ends on mud")] == [False, False, False, True]


def test_no_tip_doubts_a_par_route_that_turns_back(game):
    for name in ("walk", "keys"):
        game.app.facts.keep(Fact.TIP, name)
    game.play(run_of(ERRAND))
    game.walk("LLLR")
    game.wait(1)
    assert game.scene.tips.text == ""


def test_holding_the_undo_button_repeats_until_it_is_let_go(game):
    run = game.play(run_of("S" + "." * 30 + "G", "R" * 25))
    at = game.app.canvas.pixel(game.widgets()["UNDO"].rect.center)
    game.click_at(at)
    game.wait(0.6)
    game.send(Event(pygame.MOUSEBUTTONUP, pos=at, button=1))
    held = run.moves
    game.wait(1)
    assert (held <= 21, run.moves) == (True, held)


def test_the_clock_can_be_hidden(game, written):
    game.play(run_of(ERRAND))
    before = written()
    game.app.change(clock=False)
    assert ("0:00" in before, "0:00" in written()) == (True, False)


def test_c_copies_the_code_of_a_campaign_puzzle(game, monkeypatch):
    copied = []
    monkeypatch.setattr(clipboard, "copy", copied.append)
    run = game.play(puzzle_run(next(iter(puzzles()))))
    game.press("c")
    assert meiro.load(copied[0]) == run.maze


def test_the_first_page_of_the_pause_menu_leaves_out_what_few_need(game):
    game.play(run_of(ERRAND))
    game.press("escape")
    first = set(game.widgets())
    game.click("more")
    rare = {"EDIT", "SAVE", "WATCH"}
    assert (first & rare, set(game.widgets()) & rare) == (set(), rare)
