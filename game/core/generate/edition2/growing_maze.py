"""A perfect maze in which walls are opened one by one, with its distances from S and to G kept up to date.

A tile is one number, row * width + column, and cells and pillars are as in `cell_grid.py`.
"""

from collections.abc import Callable

from game.core.maze import Maze
from game.core.tiles import FLOOR, WALL

SOLID, FAR = -1, 10**6  # in a table of distances: a wall, and floor that has not been reached
Wall = tuple[int, int]  # the two cells that it parts


class GrowingMaze:
    def __init__(self, perfect: Maze, pause: Callable[[], None]) -> None:
        """`pause` is called every millisecond or so, which lets the work give way to the window."""
        self._width, self._pause = perfect.width, pause
        self._blank = [SOLID if tile == WALL else FAR for tile in "".join(perfect.rows)]
        width, height = perfect.width, perfect.height
        self.sides = (width, -width, 1, -1)
        self.cells = [row * width + column for row in range(1, height, 2) for column in range(1, width, 2)]
        pairs = [(cell, cell + 2) for cell in self.cells if cell % width < width - 2]
        pairs += [(cell, cell + 2 * width) for cell in self.cells if cell // width < height - 2]
        self.walls: list[Wall] = [pair for pair in pairs if self._blank[sum(pair) // 2] == SOLID]
        self.opened = 0

    def place_ends(self, start: int, goal: int) -> None:
        self.from_start, self.to_goal = self.distances_from(start), self.distances_from(goal)
        self.par, self.route = self.to_goal[start], [start]
        while self.route[-1] != goal:
            self.route.append(self.downhill(self.route[-1], self.to_goal))

    def maze(self) -> Maze:
        tiles, width = "".join([WALL if tile == SOLID else FLOOR for tile in self._blank]), self._width
        rows = tuple(tiles[left : left + width] for left in range(0, len(tiles), width))
        return Maze(rows, divmod(self.route[0], width), (divmod(self.route[-1], width),))

    def length_through(self, wall: Wall) -> int:
        """The length of the best route through a wall, if it were opened."""
        one, other = wall
        return 2 + min(self.from_start[one] + self.to_goal[other], self.from_start[other] + self.to_goal[one])

    def try_to_open(self, wall: Wall) -> bool:
        """Open a wall, unless that would make a route as short as par or leave a pillar standing alone."""
        gap, along = sum(wall) // 2, self._width if wall[1] - wall[0] == 2 else 1
        is_last_wall = any(self._walls_at(pillar) == 1 for pillar in (gap - along, gap + along))
        if self._blank[gap] != SOLID or self.length_through(wall) <= self.par or is_last_wall:
            return False
        self._blank[gap] = FAR
        self.opened += 1
        for distances in (self.from_start, self.to_goal):
            self.lower(distances, gap, 1 + min(distances[cell] for cell in wall))
        return True

    def blank_table(self) -> list[int]:
        return self._blank.copy()

    def distances_from(self, tile: int) -> list[int]:
        distances = self.blank_table()
        self.lower(distances, tile, 0)
        return distances

    def lower(self, distances: list[int], tile: int, distance: int) -> None:
        """Give a tile a distance, and pass the gain on to every tile that is nearer through it.

        Only those tiles are touched, which is what makes this quicker than searching again.
        """
        self._pause()
        distances[tile], changed = distance, [tile]
        for here in changed:
            further = distances[here] + 1
            for side in self.sides:
                if distances[here + side] > further:
                    distances[here + side] = further
                    changed.append(here + side)

    def downhill(self, tile: int, distances: list[int]) -> int:
        """The first neighbour whose distance is one less."""
        nearer = distances[tile] - 1
        for side in self.sides:
            if distances[tile + side] == nearer:
                break
        return tile + side

    def junction_finder(self, distances: list[int]) -> Callable[[int], tuple[int, int]]:
        """A function that walks downhill from a tile to the route, and remembers the ways that it has been.

        It gives the tile at which it meets the route and the one before, which is 0 if it began there.
        """
        known = {tile: (tile, 0) for tile in self.route}

        def junction(tile: int) -> tuple[int, int]:
            walked = []
            while tile not in known:
                walked.append(tile)
                tile = self.downhill(tile, distances)
            found = known[tile]
            if walked and not found[1]:
                found = tile, walked[-1]
            known.update(dict.fromkeys(walked, found))
            return found

        return junction

    def is_fork(self, cell: int) -> bool:
        return self._walls_at(cell) < 2

    def offset(self, one: int, other: int) -> tuple[int, int]:
        """How many rows and how many columns apart two tiles are."""
        width = self._width
        return abs(one // width - other // width), abs(one % width - other % width)

    def _walls_at(self, tile: int) -> int:
        blank, width = self._blank, self._width
        around = (
            blank[tile - 1],
            blank[tile - width],
            blank[(tile + 1) % len(blank)],
            blank[(tile + width) % len(blank)],
        )
        return around.count(SOLID)
