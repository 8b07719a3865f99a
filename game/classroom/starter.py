"""The file that a learner begins from. Its comments are translated."""

import json
from collections.abc import Callable
from pathlib import Path

from game.classroom.mazes import Group, groups, shortest
from game.core.messages import N_, MeiroError

BLANK = "____"

TASK = N_(
    "Find the shortest route through a maze.\n"
    "\n"
    "The maze is a list of rows, and maze[row][column] is one tile, counted from 0.\n"
    'A tile is 1 (wall), 0 (floor), "S" (the start) or "G" (the goal).\n'
    "A move goes one tile up, down, left or right.\n"
    "A maze may not be square, and it may have no outer wall.\n"
    "\n"
    "Return the least number of moves from S to G, or None if there is no route.\n"
    'You may instead return a route, such as "RRD", or its tiles as (row, column).'
)
HOW_TO_CHECK = N_("To check your program, run meiro check with the name of this file.")
HOW_TO_RUN = N_("Write your search in the next cell and run it. Then run the last cell, which tries it out.")
STEPS = N_(
    "1. Find S.\n"
    "2. Keep the tiles that are waiting for their turn, and the distance of each.\n"
    "3. Take a waiting tile, and look at its four neighbours.\n"
    "4. Go on until you reach G, or no tile is waiting."
)
TRIAL = N_("This part runs when you run the file yourself. The right answer is 4.")
HOW_TO_FILL = N_(
    "Replace each of the five blanks with Python. The comment above each line is that line\n"
    "of the pseudocode in Watch. The answer here is G's distance, so nothing is traced back."
)
NEIGHBOURS = N_("The tiles next to a tile that are not walls: down, up, right and left.")
NAMES = N_(
    "A tile is (row, column), and distance[tile] is its number of moves from S.\n"
    "A deque has append(tile), popleft() and pop(), and len(queue) is its length."
)
# These are the messages of Watch's pseudocode, and a test keeps the two the same.
PSEUDOCODE = (
    N_("add S, with distance 0"),
    N_("while the queue is not empty:"),
    N_("take the one at the front"),
    N_("if it is G, trace back and stop"),
    N_("for each neighbour {arrows}:"),
    N_("d = distance in hand + 1"),
    N_("if it has no distance yet:"),
    N_("give it distance d"),
    N_("add it at the back"),
    N_("there is no route"),
)
WITH_BLANKS = """{task}
#
{how_to_fill}

from collections import deque


def find(maze, symbol):
    for row in range(len(maze)):
        for column in range(len(maze[0])):
            if maze[row][column] == symbol:
                return row, column


{neighbours}
def neighbours(maze, tile):
    row, column = tile
    found = []
    for r, c in [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]:
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] != 1:
            found.append((r, c))
    return found


{names}
def solve(maze):
    start = find(maze, "S")
    goal = find(maze, "G")

    # {0}
    queue, distance = deque([start]), {{start: 0}}
    # {1}
    while ____:
        # {2}
        tile = ____
        # {3}
        if tile == goal:
            return distance[goal]
        # {4}
        for neighbour in neighbours(maze, tile):
            # {5}
            d = ____
            # {6}
            if ____:
                # {7}
                distance[neighbour] = d
                # {8}
                ____
    # {9}
    return None
"""
TEMPLATE = """{task}


def solve(maze):
    height = len(maze)
    width = len(maze[0])

{steps}

    return None
"""
ENDING = """

{trial}
if __name__ == "__main__":
    example = [
        [1, 1, 1, 1, 1],
        [1, "S", 1, "G", 1],
        [1, 0, 0, 0, 1],
        [1, 1, 1, 1, 1],
    ]
    print(solve(example))
"""


SELF_TEST = """\
{heading}
MAZES = [
{mazes}
]


def moves_in(answer, rows):
    if answer is None or (isinstance(answer, (int, float)) and answer == -1):
        return None
    if not isinstance(answer, (str, list, tuple)):
        return answer
    where = {{tile: (r, c) for r, row in enumerate(rows) for c, tile in enumerate(row)}}
    floor = {{(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile != "#"}}
    steps = {{"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}}
    route = [where["S"]]
    for item in answer:
        r, c = route[-1]
        beside = {{letter: (r + down, c + right) for letter, (down, right) in steps.items()}}
        tile = tuple(item) if isinstance(item, (list, tuple)) else beside.get(item)
        if tile in floor and tile in beside.values():
            route.append(tile)
        elif route != [tile]:
            return answer
    if not answer:
        return None
    return len(route) - 1 if route[-1] == where["G"] else answer


def draw(rows, right):
    squares = {{"#": "⬛", ".": "⬜", "S": "🟢", "G": "🏁"}}
    for row in rows:
        print("".join(squares[tile] for tile in row))
    print("🟢 S  🏁 G")
    print({right!r} + ":", right)


def try_it_out():
    for number, (drawing, right) in enumerate(MAZES, 1):
        rows = drawing.split()
        maze = [[{{"#": 1, ".": 0}}.get(tile, tile) for tile in row] for row in rows]
        try:
            answer = solve(maze)
        except (Exception, KeyboardInterrupt):
            print({stopped!r}.format(number=number, total=len(MAZES)))
            draw(rows, right)
            raise
        if moves_in(answer, rows) != right:
            print({wrong!r}.format(number=number, total=len(MAZES)))
            draw(rows, right)
            print({given!r} + ":", repr(answer))
            return
    print({passed!r}.format(n=len(MAZES)))


try_it_out()"""
SELF_TEST_WORDS = {
    "right": N_("Right answer"),
    "given": N_("Its answer"),
    "stopped": N_("It stopped on maze {number} of {total}."),
    "wrong": N_("Not right yet on maze {number} of {total}."),
    "passed": N_("Right on all {n} mazes!"),
}
LEAVE_ALONE = N_("This cell tries your search on some mazes. You need not read it.")
SELF_TEST_MAZES = {
    Group.WALLED: (0, 2, 4, 10, 14, 22, 24),
    Group.NO_ROUTE: (0, 4),
    Group.NO_OUTER_WALL: (2, 5, 10),
}

Translate = Callable[[str], str]


def _comment(text: str, indent: str = "") -> str:
    return "\n".join(f"{indent}# {line}".rstrip() for line in text.split("\n"))


def _search(translate: Translate, blanks: bool, task: str) -> str:
    if not blanks:
        return TEMPLATE.format(task=_comment(task), steps=_comment(translate(STEPS), "    "))
    return WITH_BLANKS.format(
        *(translate(line).format(arrows="↓↑→←") for line in PSEUDOCODE),
        task=_comment(task),
        how_to_fill=_comment(translate(HOW_TO_FILL)),
        neighbours=_comment(translate(NEIGHBOURS)),
        names=_comment(translate(NAMES)),
    )


def starter_text(translate: Translate, blanks: bool = False) -> str:
    task = f"{translate(TASK)}\n\n{translate(HOW_TO_CHECK)}"
    return _search(translate, blanks, task) + ENDING.format(trial=_comment(translate(TRIAL)))


def starter_notebook(translate: Translate, blanks: bool = False) -> str:
    """It imports only the standard library, so it runs on Colab as it is."""
    mazes = [groups()[group][index] for group, indexes in SELF_TEST_MAZES.items() for index in indexes]
    self_test = SELF_TEST.format(
        heading=_comment(translate(LEAVE_ALONE)),
        mazes="\n".join(f'    ("{" ".join(str(maze).split())}", {shortest(maze)}),' for maze in mazes),
        **{name: translate(text) for name, text in SELF_TEST_WORDS.items()},
    )
    title, _blank, task = translate(TASK).split("\n", 2)
    code: dict[str, object] = {"cell_type": "code", "execution_count": None, "outputs": []}
    cells: list[tuple[dict[str, object], str]] = [
        ({"cell_type": "markdown"}, f"# {title}\n\n{translate(HOW_TO_RUN)}"),
        (code, _search(translate, blanks, task).rstrip()),
        (code, self_test),
    ]
    notebook = {
        "cells": [{**kind, "metadata": {}, "source": text.splitlines(True)} for kind, text in cells],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"


def write_starter(path: Path, translate: Translate, blanks: bool = False) -> None:
    """It never overwrites a file."""
    make = starter_notebook if path.suffix.lower() == ".ipynb" else starter_text
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(make(translate, blanks))
    except FileExistsError:
        raise MeiroError("{name} already exists: choose another name", name=path) from None
    except OSError as error:
        raise MeiroError("{name}: cannot be written ({cause})", name=path, cause=error.strerror) from None
