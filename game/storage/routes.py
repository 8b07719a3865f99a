"""The routes of all the finished runs, read at once and without replaying them."""

from game.storage.database import Database

STRETCHES = "SELECT run, route FROM stretches JOIN runs ON run = id WHERE finished = 1 ORDER BY run, number"


def finished_routes(database: Database) -> dict[str, str]:
    """By the id of each run."""
    routes: dict[str, str] = {}
    for run, stretch in database.read(STRETCHES):
        routes[run] = routes.get(run, "") + stretch.upper()  # lower case only marks a gesture
    return routes
