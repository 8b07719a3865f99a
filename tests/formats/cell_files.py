"""Writes a maze of cells in the ways that other programs do."""

from collections.abc import Callable, Iterator

from game import Maze

GLYPHS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by the sum of the arms: up 1, right 2, down 4, left 8
DOUBLE = str.maketrans("╵╶└╷│┌├╴┘─┴┐┤┬┼", "║═╚║║╔╠═╝═╩╗╣╦╬")


def is_wall(maze: Maze, row: int, column: int) -> bool:
    return 0 <= row < maze.height and 0 <= column < maze.width and maze.rows[row][column] == "#"


def box(maze: Maze, inner: int = 3, tall: int = 1) -> str:
    """A cell has `tall` lines of `inner` characters inside it."""

    def piece(y: int, x: int) -> str:
        if x % 2:
            return ("─" if is_wall(maze, y, x) else " ") * inner
        if y % 2:
            return "│" if is_wall(maze, y, x) else " "
        arms = [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]
        return GLYPHS[sum(is_wall(maze, *arm) << bit for bit, arm in enumerate(arms))]

    lines = ["".join(piece(y, x) for x in range(maze.width)) + "\n" for y in range(maze.height)]
    return "".join(line * (tall if y % 2 else 1) for y, line in enumerate(lines))


def underscores(maze: Maze, inner: int = 1, tall: int = 1, post: str = " ") -> str:
    def line(y: int, floor: str, gap: str) -> str:
        return "".join(
            (floor if is_wall(maze, y + 1, x) else " ") * inner
            if x % 2
            else "|"
            if is_wall(maze, y, x)
            else gap
            for x in range(maze.width)
        )

    rows = (f"{line(y, ' ', ' ')}\n" * (tall - 1) + line(y, "_", post) for y in range(1, maze.height, 2))
    return "\n".join([line(-1, "_", post), *rows]) + "\n"


def dashes(maze: Maze, post: str = " ") -> str:
    pieces = [[(post, post), ("  ", "--")], [(" ", "|"), ("  ", "  ")]]
    return "".join(
        "".join(pieces[y % 2][x % 2][tile == "#"] for x, tile in enumerate(row)) + "\n"
        for y, row in enumerate(maze.rows)
    )


def _cells(maze: Maze) -> Iterator[list[int]]:
    """Yield X Y N E S W, column by column from the bottom left."""
    for x in range(1, maze.width, 2):
        for y in range(maze.height - 2, 0, -2):
            sides = [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]
            yield [x // 2, (maze.height - 2 - y) // 2, *(int(is_wall(maze, *side)) for side in sides)]


def num(maze: Maze) -> str:
    return "".join(" ".join(map(str, cell)) + "\n" for cell in _cells(maze))


def maz(maze: Maze) -> bytes:
    return bytes(north + 2 * east + 4 * south + 8 * west for _, _, north, east, south, west in _cells(maze))


def segments(maze: Maze, pitch: float = 16) -> Iterator[tuple[float, ...]]:
    """Yield x1, y1, x2 and y2 for each wall."""
    for y in range(maze.height):
        for x in range(1 - y % 2, maze.width, 2):
            if is_wall(maze, y, x):
                yield tuple(post * pitch for post in (x // 2, y // 2, (x + 1) // 2, (y + 1) // 2))


def svg_lines(maze: Maze, pitch: float = 16) -> str:
    return "\n".join(
        '<line x1="{}" y1="{}" x2="{}" y2="{}"/>'.format(*ends) for ends in segments(maze, pitch)
    )


def svg(body: str, attributes: str = 'fill="none" stroke="#000"', after: str = "") -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg">\n<g {attributes}>\n{body}\n</g>\n{after}</svg>\n'


TEXT_KINDS: dict[str, Callable[[Maze], str]] = {
    "box": box,
    "box, one line to a row": lambda maze: box(maze, 1, 0),
    "box, posts side by side": lambda maze: box(maze, 0, 0),
    "double box, tall": lambda maze: box(maze, 4, 2).translate(DOUBLE),
    "box lines between plus signs": lambda maze: dashes(maze, "+").replace("-", "─").replace("|", "│"),
    "underscores": underscores,
    "underscores, joined": lambda maze: underscores(maze, post="_"),
    "underscores with dots": lambda maze: underscores(maze, 2, post="."),
    "underscores, two lines to a row": lambda maze: underscores(maze, 2, 2),
    "dashes": dashes,
    "dashes with dots": lambda maze: dashes(maze, "."),
}
