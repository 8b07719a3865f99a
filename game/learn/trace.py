"""A search, written down as it runs, so that Watch and the lessons can show any moment of it again.

A *beat* is one small event, such as a state joining the frontier. An *entry* is one stay of a state in the
frontier. Both are numbered from 0. Nothing is copied at each beat: every entry has the beat at which it
joined and the one at which it left, and those two numbers tell how things stood at any moment.
The frontier of a recursive search is its call stack, which has the entry in hand on top.

A *layer* is all the states with the same keys and the same position of the gates. Layers are numbered from 0
in the order in which the search reaches them.
"""

from array import array
from bisect import bisect_right
from collections.abc import Generator, Iterator, Sequence
from enum import IntEnum, auto
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.core.maze import Maze, Tile
from game.core.messages import TooManyStatesError
from game.core.rules import USUAL_ORDER, Arrangement, Piece, Rules, State, Step
from game.core.search.frontiers import FRONTIERS, CallStack, manhattan_estimate
from game.core.search.grid_search import UNREACHED
from game.core.search.state_search import BATCH, Search, check_traceable, packed, state_list, state_table
from game.core.tiles import KEYS, SWITCH

NEVER = 2**31 - 1


class Beat(IntEnum):
    START = auto()
    TAKE = auto()
    ADD = auto()
    SHORTEN = auto()  # a waiting state joins again, by a shorter way
    NOTHING_NEW = auto()
    FOUND = auto()
    BACK = auto()  # one step of the route, from the goal
    NO_ROUTE = auto()  # the frontier is empty and no goal was found
    GIVE_UP = auto()  # the search has used up its budget
    ENTER = auto()  # a recursive search calls itself for a state
    RETURN = auto()  # that call ends, and the search backs up to its caller


# It gives each beat, and ends with the last entry in hand and how many are then waiting.
Recording: TypeAlias = Generator[tuple[Beat, int, int], None, tuple[int, int]]


class Trace:
    def __init__(self, maze: Maze, method: str = "bfs", order: str = USUAL_ORDER) -> None:
        check_traceable(maze)
        self.maze, self.method, self.order, self.rules = maze, method, order, Rules(maze)
        self._new_frontier = FRONTIERS[method](self.rules)
        self.is_recursive = isinstance(self._new_frontier(), CallStack)
        self.estimate = manhattan_estimate(self.rules) if method == "astar" else None
        self.layers: list[State] = [self.rules.start]  # the first state of each
        self.can_have_layers = any(symbol in maze.specials for symbol in KEYS + SWITCH)
        self._arrangements: dict[Arrangement, int] = {}  # numbered from 1, as the search meets them
        self.route: list[Step] | None = None
        self.complete = False
        self._found_at = NEVER  # the beat at which a goal was taken; each later one traces a step back
        # For each entry:
        self.states = state_list(self.rules)
        self.distances, self.parents = array("i"), array("i")
        self._tiles, self._joined, self._left = array("i"), array("i"), array("i")
        self._layers = array("b")
        # For each beat:
        self._kinds, self._subjects, self._largest = array("b"), array("i"), array("i")
        self._takes = array("i")  # the beats at which an entry was taken or entered
        self.latest = state_table()  # each state's last entry
        self._beats = self._record(Search(self.rules, self._new_frontier(), order))
        self.advance(1)

    def advance(self, beats: int | None = None) -> "Trace":
        """Run the search for so many more beats, or to its end."""
        wanted = NEVER if beats is None else len(self) + beats
        for kind, entry, waiting in islice(self._beats, beats):
            self._largest.append(max([waiting, *self._largest[-1:]]))
            self._kinds.append(kind)
            self._subjects.append(entry)
        self.complete = len(self) < wanted
        return self

    def _record(self, search: Search) -> Iterator[tuple[Beat, int, int]]:
        """Each beat, with the entry that it is about and how many are then waiting."""
        rules, frontier = self.rules, search.frontier
        beats = self._calls(search, frontier) if isinstance(frontier, CallStack) else self._turns(search)
        try:
            entry, waiting = yield from beats
        except TooManyStatesError:
            yield Beat.GIVE_UP, 0, 0
            return
        if (route := search.route_found()) is None:
            yield Beat.NO_ROUTE, entry, waiting
            return
        self.route = list(rules.follow(route))
        self._found_at = len(self)
        yield Beat.FOUND, entry, waiting
        for state in [*(made.state for made in self.route[-2::-1]), rules.start]:
            if self.is_recursive:
                self._left[entry] = len(self)
            yield Beat.BACK, (entry := self.latest[state]), waiting

    def _turns(self, search: Search) -> Recording:
        """The beats of a search that takes states from a frontier."""
        rules, waiting = self.rules, 1
        yield Beat.START, (entry := self._join(rules.start, 0, parent=0)), waiting
        for here, added in search.to_goal():
            entry, waiting = self.latest[here], waiting - 1
            self._left[entry] = len(self)
            self._takes.append(len(self))
            yield Beat.TAKE, entry, waiting
            for there in added:
                is_new = self.latest[there] == UNREACHED
                if is_new:
                    waiting += 1
                joined = self._join(there, search.distances[there], entry)
                yield Beat.ADD if is_new else Beat.SHORTEN, joined, waiting
            if not added and not rules.is_goal(here):
                yield Beat.NOTHING_NEW, entry, waiting
        return entry, waiting

    def _calls(self, search: Search, stack: CallStack) -> Recording:
        """The beats of a recursive search."""
        calls: list[int] = []

        def back_up(depth: int) -> Iterator[tuple[Beat, int, int]]:
            while len(calls) > depth:
                self._left[calls[-1]] = len(self)
                yield Beat.RETURN, calls.pop(), len(calls)

        for here, _added in search.to_goal():
            yield from back_up(len(stack) - 1)
            calls.append(self._join(here, search.distances[here], calls[-1] if calls else 0))
            self._takes.append(len(self))
            yield Beat.ENTER if calls[-1] else Beat.START, calls[-1], len(calls)
        yield from back_up(len(stack))
        return calls[-1] if calls else 0, len(calls)

    def _join(self, state: State, distance: int, parent: int) -> int:
        if self.latest[state] != UNREACHED:
            self._left[self.latest[state]] = len(self)
        if len(self.states) % BATCH == 0:
            self.latest = packed(self.latest, self.rules)
        self.latest[state] = len(self.states)
        self.states.append(state)
        self._arrangements.setdefault(self.rules.arrangement(state), len(self._arrangements) + 1)
        self.distances.append(distance)
        self.parents.append(parent)
        self._layers.append(self._layer_for(state) if self.can_have_layers else 0)
        row, column = self.rules.tile_of(state)
        self._tiles.append(row * self.maze.width + column)
        self._joined.append(len(self))
        self._left.append(NEVER)
        return self.latest[state]

    def _layer_for(self, state: State) -> int:
        for layer, first in enumerate(self.layers):
            if self.rules.have_same_flags(state, first):
                return layer
        self.layers.append(state)
        return len(self.layers) - 1

    def __len__(self) -> int:
        return len(self._kinds)

    def __getitem__(self, beat: int) -> tuple[Beat, int]:
        """What happens, and to which entry."""
        return Beat(self._kinds[beat]), self._subjects[beat]

    @property
    def route_cost(self) -> int:
        return sum(made.cost for made in self.route or ())

    def tile_of(self, entry: int) -> Tile:
        return self.rules.tile_of(self.states[entry])

    def layer_of(self, entry: int) -> int:
        return self._layers[entry]

    def keys_of(self, entry: int) -> str:
        return self.rules.keys_held(self.states[entry])

    def is_switched(self, entry: int) -> bool:
        return self.rules.is_switched(self.states[entry])

    def arrangement_of(self, entry: int) -> int:
        return self._arrangements[self.rules.arrangement(self.states[entry])]

    def pieces_of(self, entry: int) -> list[Piece]:
        return self.rules.pieces(self.states[entry])

    # How things stand after a beat

    def visited(self, beat: int) -> int:
        return bisect_right(self._takes, beat)

    def largest_frontier(self, beat: int) -> int:
        return self._largest[beat]

    def current(self, beat: int) -> int | None:
        """The entry whose neighbours are being looked at."""
        kind, entry = self[beat]
        if self.is_recursive and kind is Beat.START:
            return entry
        if kind in (Beat.START, Beat.NO_ROUTE, Beat.GIVE_UP) or (kind, entry) == (Beat.RETURN, 0):
            return None
        return self.parents[entry] if kind in (Beat.ADD, Beat.SHORTEN, Beat.RETURN) else entry

    def frontier(self, beat: int) -> list[int]:
        """The waiting entries, the next to leave first."""
        waiting: list[int] = np.flatnonzero(self._so_far(self._left, beat) > beat).tolist()
        if self.is_recursive:  # a call stack can hold half of the maze, which is too many to put one by one
            return waiting[::-1]
        frontier = self._new_frontier()
        for entry in waiting:
            frontier.put(self.states[entry], self.distances[entry])
        entries = {self.states[entry]: entry for entry in waiting}
        return [entries[state] for state in frontier]

    def traced_back(self, beat: int) -> list[Step]:
        """The end of the route, as far as it is known."""
        kind = self[beat][0]
        return self.route[self._found_at - beat :] if self.route and kind is Beat.BACK else []

    def table(self, beat: int, layer: int | None = None) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """For each tile its latest entry and that entry's distance, or UNREACHED."""
        distances = self._so_far(self.distances, beat)
        entries = self.placed(np.arange(len(distances), dtype=np.int32), layer)
        return entries, np.where(entries == UNREACHED, entries, distances[entries])

    def placed(
        self, entries: Sequence[int] | NDArray[np.int32], layer: int | None = None
    ) -> NDArray[np.int32]:
        """For each tile the last of some entries that is on it, and in the layer if one is given."""
        chosen = np.asarray(entries, np.int32)
        if layer is not None:
            chosen = chosen[np.frombuffer(self._layers, np.int8)[chosen] == layer]
        table = np.full((self.maze.height, self.maze.width), UNREACHED, np.int32)
        table.put(np.frombuffer(self._tiles, np.int32)[chosen], chosen)
        return table

    def entries_on(self, tile: Tile, beat: int) -> list[int]:
        """One for each state in which the tile has been reached."""
        found = np.flatnonzero(self._so_far(self._tiles, beat) == tile[0] * self.maze.width + tile[1])
        return list({self.states[entry]: entry for entry in found.tolist()}.values())

    def steps_to(self, entry: int) -> list[Step]:
        """The way by which the search came to an entry."""
        steps = []
        while entry:
            state, entry = self.states[entry], self.parents[entry]
            steps += [made for made in self.rules.steps_from(self.states[entry]) if made.state == state][:1]
        return steps[::-1]

    def _so_far(self, column: "array[int]", beat: int) -> NDArray[np.int32]:
        """The part of a column that belongs to entries which have joined by then."""
        return np.frombuffer(column[: bisect_right(self._joined, beat)], np.int32)
