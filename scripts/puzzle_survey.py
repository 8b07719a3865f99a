"""What makes a maze a puzzle: its shortest route, and the longer ones that compete with it.

The puzzle search looks at thousands of grids a second, so this walks a flat string instead of asking
`game.core.rules`. The search checks whatever it keeps against the real rules.
"""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from game.core.maze import DOORS, FLOOR, GOAL, ICE, KEYS, PORTALS, START, WALL

SPAN = 1024  # a state is its tile's index, plus SPAN times a bit for each key held
KEY_BITS = {symbol: SPAN << KEYS.index(symbol.lower()) for symbol in KEYS + DOORS}


class Rival(NamedTuple):
    """A way to leave the shortest route and reach the goal without merely coming back to the fork."""

    cost: int
    tiles: frozenset[int]  # those that the shortest route does not stop on
    lures: bool  # its first move looks better than the right one
    other_keys: bool  # it takes other keys, or the same in another order


class Survey:
    """Breadth-first search of a grid whose rows are joined into one string."""

    def __init__(self, grid: str, width: int, par_only: bool = False) -> None:
        self.width, self.goal, self.start = width, grid.index(GOAL), grid.index(START)
        self.par = self.routes = 0  # both stay 0 if there is no route
        self.crossed: set[int] = set()
        self.moves: dict[int, list[tuple[int, int]]] = {}  # each as its offset and the state it leads to
        offsets = {"v": width, "^": -width, ">": 1, "<": -1}
        depth, ways, queue = {self.start: 0}, {self.start: 1}, [self.start]
        for state in queue:
            tile = state % SPAN
            moves = self.moves[state] = []
            if tile == self.goal:
                if not self.par or depth[state] == self.par:
                    self.par, self.routes = depth[state], self.routes + ways[state]
                if par_only:
                    return
                continue
            for offset in offsets.values():
                if (symbol := grid[tile + offset]) == WALL:
                    continue
                there = state + offset if symbol == FLOOR else self._move(grid, state, offset, offsets)
                if there == state:
                    continue
                moves.append((offset, there))
                if there not in depth:
                    depth[there], ways[there] = depth[state] + 1, ways[state]
                    queue.append(there)
                elif depth[there] > depth[state]:
                    ways[there] += ways[state]
        self.crossed.update(state % SPAN for state in queue)

    def _move(self, grid: str, state: int, offset: int, offsets: dict[str, int]) -> int:
        while (symbol := grid[tile := state % SPAN + offset]) == ICE:
            state += offset
            self.crossed.add(tile)
        locked = symbol in DOORS and not state & KEY_BITS[symbol]
        if symbol == WALL or locked or offsets.get(symbol, offset) != offset:
            return state
        if symbol in PORTALS:
            self.crossed.add(tile)
            return state + offset - 2 * tile + grid.index(symbol) + grid.rindex(symbol)
        return state + offset | (KEY_BITS[symbol] if symbol in KEYS else 0)

    def compare_routes(self) -> tuple[list[int], list[Rival], float]:
        """The tiles of a shortest route, its rivals, and the share of states that can't reach the goal."""
        left, onward = self._search_back()
        route = [self.start]
        while route[-1] in onward:
            route.append(onward[route[-1]])
        tiles = [state % SPAN for state in route]
        place = {state: index for index, state in enumerate(route)}
        key_rings = {state // SPAN for state in route}
        rivals = []
        for index, (here, right) in enumerate(pairwise(route)):
            right_offset = next(offset for offset, there in self.moves[here] if there == right)
            for offset, there in self.moves[here]:
                if there not in left or (index and there % SPAN == tiles[index - 1]) or there == right:
                    continue
                detour = self._press_on([here, there], left, place)
                stops = frozenset(state % SPAN for state in detour[1:])
                rejoins = place.get(detour[-1], 0) > index or not left[detour[-1]]
                other_keys = any(state // SPAN not in key_rings for state in detour)
                if rejoins and (other_keys or tiles[index] not in stops):
                    cost = len(detour) - 1 + left[detour[-1]] - left[here]
                    lures = (
                        stops.union([here % SPAN + offset]).isdisjoint(tiles[: index + 1])
                        and self._nearer(there, right)
                        and self._nearer(here + offset, here + right_offset)
                    )
                    rivals.append(Rival(cost, stops.difference(tiles), lures, other_keys))
        return tiles, rivals, 1 - len(left) / len(self.moves)

    def _press_on(self, detour: list[int], left: dict[int, int], route: dict[int, int]) -> list[int]:
        """Go on as a player would who won't turn back, until the route, the goal or a dead end."""
        seen = set(detour)
        while detour[-1] not in route:
            best = None
            for _, there in self.moves[detour[-1]]:
                if there in left and there not in seen and (best is None or left[there] < left[best]):
                    best = there
            if best is None:
                break
            detour.append(best)
            seen.add(best)
        return detour

    def _search_back(self) -> tuple[dict[int, int], dict[int, int]]:
        """For each state, the moves left and the next state on the way."""
        arrivals = defaultdict(list)
        for state, moves in self.moves.items():
            for _, there in moves:
                arrivals[there].append(state)
        queue = [state for state in self.moves if state % SPAN == self.goal]
        left, onward = dict.fromkeys(queue, 0), {}
        for state in queue:
            for before in arrivals[state]:
                if before not in left:
                    left[before], onward[before] = left[state] + 1, state
                    queue.append(before)
        return left, onward

    def distances(self, state: int) -> tuple[int, int]:
        """To the goal: Manhattan, and the square of the straight line."""
        row, column = divmod(state % SPAN, self.width)
        down, right = row - self.goal // self.width, column - self.goal % self.width
        return abs(down) + abs(right), down**2 + right**2

    def _nearer(self, one: int, other: int) -> bool:
        return all(a < b for a, b in zip(self.distances(one), self.distances(other), strict=True))
