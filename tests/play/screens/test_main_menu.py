import pytest

from tests.support import loaded


def test_enter_starts_an_easy_maze_on_a_fresh_profile(game):
    game.press("return")
    assert (game.screen, game.run.origin.level) == ("Play", "easy")


def test_continue_has_the_focus_only_while_there_is_a_run_to_resume(launch):
    first = launch()
    first.click("normal")
    first.walk(first.run.guide.route[0])
    first.press("m")
    game = launch()
    game.press("return")
    assert game.run.route == loaded(first.app.runs, first.app.runs.latest_unfinished()).route != ""
    game.walk(game.run.guide.route[1:])
    game.press("m")
    assert game.scene.focus == "normal"


def test_a_gamepad_reaches_classic_behind_the_mazes_card(game):
    game.pad("DPAD_UP", "A", "A")
    assert game.run.origin.level == "classic"


@pytest.mark.parametrize(
    ("name", "screen"),
    [("records", "Records"), ("code", "CodeEntry"), ("settings", "SettingsScreen"), ("HELP", "Help")],
)
def test_the_quiet_places_lead_straight_back_to_the_menu(game, name, screen):
    game.click("more", name)
    assert game.screen == screen
    game.press("escape")
    assert game.screen == "Menu"


def test_escape_offers_to_quit_but_never_quits(game):
    game.press("escape", "escape", "escape")
    assert game.app.running
    game.press("return")
    assert not game.app.running


def test_the_menu_and_the_records_agree_with_the_ladder_after_help(game):
    game.click("climb", "climb")
    for _ in range(2):
        game.walk(game.run.guide.route)
        game.press("n")
    game.walk(game.run.guide.route[0])
    game.press("m")
    assert game.scene.continue_title(game.app.runs.latest_unfinished()) == "Rung 3"
    game.press("return")
    game.reveal("h")
    game.press("m")
    assert game.climbs.standing().rung == 2
    assert "Rung" not in game.scene.continue_title(game.app.runs.latest_unfinished())
    game.click("records")
    assert game.scene.summaries["climb"][1] == game.scene.summaries["all"][1] == "67%"
