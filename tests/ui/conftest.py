import pytest

from tests.ui.driver import Driver


@pytest.fixture
def launch():
    """Starts the game. An earlier one is simply abandoned, as if it had been killed."""
    drivers = []

    def start(language=None):
        drivers.append(Driver(language))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.app.database.close()


@pytest.fixture
def game(launch):
    return launch()
