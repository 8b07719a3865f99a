from hashlib import sha256

import pytest

from game.core.generate.edition2.search import BestRoutes
from game.core.search.guide import Guide
from tests.support import maze_of, scattered_mazes


def test_par_and_the_number_of_routes_agree_with_the_live_search():
    counts = set()
    for maze in scattered_mazes(200, "........##aA~:!=->"):
        best, guide = BestRoutes(maze), Guide(maze)
        assert (best.par, best.count()) == (guide.par, guide.count_routes()), str(maze)
        counts.add(best.count())
    assert counts >= {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("text", "matter"),
    [
        ("S>G ...", False),  # the way is clear
        ("S:G", False),  # par is higher, but the route is the same
        ("S~~G", False),  # par is lower, but the route is the same
        ("S<G", False),  # there is no route
        ("S<G ...", True),
        ("S1..1G", True),
    ],
)
def test_tiles_matter_only_if_they_change_the_route(text, matter):
    assert BestRoutes(maze_of(text)).tiles_matter() == matter


# The digests come from the second release, which sorted the steps by the numbers of their states.
@pytest.mark.parametrize(
    ("text", "digest"),
    [
        ("Sc.. a... .b.. ...G", "332ecb5c2a8f"),
        ("S!.. a... .... ...G", "58103f595f5a"),
        (".M..... .####.. .#S.... .#..... .#....G", "cf5a476ff8d3"),
    ],
)
def test_equally_good_steps_keep_their_released_order(text, digest):
    steps = [(cost, made.origin, made.move) for cost, _, made in BestRoutes(maze_of(text)).steps]
    assert sha256(str(steps).encode()).hexdigest()[:12] == digest
