import os
import random

import pytest
from hypothesis import settings

from game.core.search import state_search
from game.i18n.translations import set_language
from game.storage import files

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the game; numpy would start a thread on every core

NEVER_CONFINED = property(lambda setup: False, lambda setup, value: None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own data folder and speaks English."""
    from tests.support import system_can_confine  # It imports the game, which must see the variables above.

    monkeypatch.setenv("MEIRO_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)  # where the game offers to save
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    monkeypatch.setattr(files, "SYNCHRONOUS", "OFF")  # Waiting for the disk matters only if the power fails.
    if not system_can_confine():  # Every check would be refused.
        monkeypatch.setattr("game.classroom.runner.Setup.is_confined", NEVER_CONFINED)
    random.seed(0)  # for the mazes that the game picks by itself
    return tmp_path / "home"


@pytest.fixture
def launch():
    """Starts the game. An earlier one is simply abandoned, as if it had been killed."""
    from tests.ui.driver import Driver  # pygame must be imported after the variables above are set

    drivers = []

    def start(language=None, database=None):
        drivers.append(Driver(language, database))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.app.database.close()


@pytest.fixture
def game(launch):
    return launch()


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(state_search, "STATES_WITH_CRATES", 150)
    monkeypatch.setattr(state_search, "STATES_AT_ONCE", 10)
