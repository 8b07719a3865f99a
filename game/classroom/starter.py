"""The file that a learner begins from. Its comments are translated."""

from collections.abc import Callable
from pathlib import Path

from game.core.messages import N_, MeiroError

TASK = N_(
    "Find the shortest route through a maze.\n"
    "\n"
    "The maze is a list of rows, and maze[row][column] is one tile, counted from 0.\n"
    'A tile is 1 (wall), 0 (floor), "S" (the start) or "G" (the goal).\n'
    "A move goes one tile up, down, left or right.\n"
    "A maze may not be square, and it may have no outer wall.\n"
    "\n"
    "Return the least number of moves from S to G, or None if there is no route.\n"
    'You may instead return a route, such as "RRD", or its tiles as (row, column).\n'
    "\n"
    "To check your program, run meiro check with the name of this file."
)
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


def starter_text(translate: Callable[[str], str], blanks: bool = False) -> str:
    def comment(text: str, indent: str = "") -> str:
        return "\n".join(f"{indent}# {line}".rstrip() for line in translate(text).split("\n"))

    if blanks:
        search = WITH_BLANKS.format(
            *(translate(line).format(arrows="↓↑→←") for line in PSEUDOCODE),
            task=comment(TASK),
            how_to_fill=comment(HOW_TO_FILL),
            neighbours=comment(NEIGHBOURS),
            names=comment(NAMES),
        )
    else:
        search = TEMPLATE.format(task=comment(TASK), steps=comment(STEPS, "    "))
    return search + ENDING.format(trial=comment(TRIAL))


def write_starter(path: Path, translate: Callable[[str], str], blanks: bool = False) -> None:
    """It never overwrites a file."""
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(starter_text(translate, blanks))
    except FileExistsError:
        raise MeiroError("{name} already exists: choose another name", name=path) from None
    except OSError as error:
        raise MeiroError("{name}: cannot be written ({cause})", name=path, cause=error.strerror) from None
