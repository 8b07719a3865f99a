from contextlib import closing

from game.storage.database import Database
from game.storage.files import database_path
from game.storage.settings import Settings, change_settings, load_settings


def after_a_restart(**changes):
    with closing(Database(database_path())) as database:
        change_settings(database, Settings(), **changes)
    with closing(Database(database_path())) as database:
        return load_settings(database)


def test_settings_that_change_together_are_all_stored():
    assert after_a_restart(window_width=900, window_height=700) == Settings(
        window_width=900, window_height=700
    )


def test_a_stored_true_is_not_taken_for_a_number():
    assert after_a_restart(volume=True) == Settings()
