"""How likely a simulated player is to make par, which is what a puzzle is graded by.

The player never returns to a state and never walks into the cat. At each move they take the way that looks
best four times in five, and any way at random otherwise. The chance that they keep to the shortest route is
worked out exactly. Only multiplication and division are used, which give the same digits on every machine.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

from game.core.generate.edition2.search import ORDER
from game.core.maze import Tile
from game.core.rules import Rules, State

GREED = 0.8
Fork = tuple[Tile, list[Tile]]  # where the right move ends, and where each wrong one does


def forks_along(rules: Rules, route: Sequence[State]) -> list[Fork]:
    successors, visited, forks = rules.successor_function(ORDER), set(), []
    for here, right in pairwise(route):
        visited.add(here)
        if wrong := [
            rules.tile_of(there) for there in successors(here) if there != right and there not in visited
        ]:
            forks.append((rules.tile_of(right), wrong))
    return forks


def chance_of_par(forks: Sequence[Fork], distance: Callable[[Tile], int], commits: bool = False) -> float:
    """`distance` says how far from G a tile looks to the player.

    A player who `commits` has seen a reason to turn away from G, and picks freely until it is time to turn
    back. A long detour then counts as one surprise, however many forks it passes.
    """
    chance, has_turned_away = 1.0, False
    for right, wrong in forks:
        looks, others = distance(right), list(map(distance, wrong))
        looks_best = looks <= min(others)
        if commits and has_turned_away and not looks_best:
            chance /= 1 + sum(other >= looks for other in others)
        else:
            at_random = (1 - GREED) / (1 + len(wrong))
            by_looks = GREED / (1 + others.count(looks)) if looks_best else 0
            chance *= at_random + by_looks
        has_turned_away = not looks_best
    return chance
