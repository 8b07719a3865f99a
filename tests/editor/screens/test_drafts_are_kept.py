import pygame
import pytest
from pygame.event import Event

from game.editor.drafts import load_drafts
from game.editor.screens.editor import edit
from game.storage import files
from game.storage.database import Database
from game.storage.files import database_path
from tests.storage.support import locked, sql
from tests.support import maze_of

ROOM = "S... ...G"


def painted(game):
    """Open the editor and paint the tile to the right of S."""
    game.app.go.edit(maze_of(ROOM), {})
    game.press("right", "return")
    game.wait(0.5)
    return game


def open_draft(game):
    (draft,) = load_drafts(game.app.database)
    edit(game.app, draft.maze, draft.fields, draft)
    return game


def stored():
    return sorted(" ".join(grid.split()) for (grid,) in sql("SELECT grid FROM drafts WHERE NOT is_discarded"))


def test_two_windows_that_paint_one_draft_each_keep_their_own(launch):
    painted(launch())
    second = open_draft(launch())
    second.press("down", "return", "m")
    assert stored() == ["S#.. #..G", "S#.. ...G"]


def test_a_draft_that_was_closed_is_replaced_by_its_next_version(launch):
    first = painted(launch())
    first.press("m")
    assert "is kept" in first.status()
    open_draft(launch()).press("down", "return", "m")
    assert stored() == ["S#.. #..G"]


def test_a_draft_that_another_window_replaced_meanwhile_is_stored_again(launch):
    painted(launch()).press("m")
    first, second = open_draft(launch()), open_draft(launch())
    second.press("down", "return", "m")
    first.press("m")
    assert stored() == ["S#.. #..G", "S#.. ...G"]


@pytest.mark.parametrize(
    "leave",
    [
        lambda game: game.press("m"),
        lambda game: game.send(Event(pygame.QUIT)),
        lambda game: game.drop("other.txt"),
    ],
)
def test_a_draft_that_cannot_be_stored_is_not_called_kept(launch, monkeypatch, leave):
    monkeypatch.setattr(files, "LOCK_SECONDS", 0.01)
    game = launch()
    with locked():
        leave(painted(game))
        assert (game.screen, game.app.running, "kept" in game.status()) == ("Dialog", True, False)
        game.click("Save to a file")
        assert game.screen == "SaveAs"
    game.app.database.flush()
    assert stored() == ["S#.. ...G"]


def test_the_window_closes_at_the_second_asking(launch, home):
    home.write_text("")
    game = painted(launch())
    game.send(Event(pygame.QUIT))
    game.send(Event(pygame.QUIT))
    assert not game.app.running


def test_the_window_asks_again_after_the_player_went_back_to_painting(launch, home):
    home.write_text("")
    game = painted(launch())
    game.send(Event(pygame.QUIT))
    game.press("escape", "down", "return")
    game.send(Event(pygame.QUIT))
    assert game.app.running
    game.click("Close anyway")
    assert not game.app.running


def test_a_draft_that_another_window_discarded_is_not_called_kept_until_it_is_back(launch, monkeypatch):
    monkeypatch.setattr(files, "LOCK_SECONDS", 0.01)
    game = painted(launch())
    sql("UPDATE drafts SET is_discarded = true")
    with locked("IMMEDIATE"):  # it can still be read
        game.press("m")
    assert (game.screen, "kept" in game.status()) == ("Dialog", False)


def test_leaving_does_not_freeze_the_window_while_the_file_is_locked(launch, monkeypatch):
    monkeypatch.setattr(files, "LOCK_SECONDS", 60)
    game = launch(database=Database(database_path()))
    game.app.progress_delay_seconds = 0
    game.app.go.edit(maze_of(ROOM), {})
    game.app.database.flush()
    with locked():
        game.press("right", "return", "m")
        assert game.screen == "Waiting"
    assert game.scene.job.wait(60)
    game.send()
    assert (game.screen, "is kept" in game.status(), stored()) == ("Menu", True, ["S#.. ...G"])
