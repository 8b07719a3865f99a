"""The file that a learner begins from. Its comments are translated."""

from collections.abc import Callable
from pathlib import Path

from game.core.errors import MeiroError
from game.core.messages import N_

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
TEMPLATE = """{task}


def solve(maze):
    height = len(maze)
    width = len(maze[0])

{steps}

    return None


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


def write_starter(path: Path, translate: Callable[[str], str]) -> None:
    """It never overwrites a file."""

    def comment(text: str, indent: str = "") -> str:
        return "\n".join(f"{indent}# {line}".rstrip() for line in translate(text).split("\n"))

    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(
                TEMPLATE.format(task=comment(TASK), steps=comment(STEPS, "    "), trial=comment(TRIAL))
            )
    except FileExistsError:
        raise MeiroError("{name} already exists: choose another name", name=path) from None
    except OSError as error:
        raise MeiroError("{name}: cannot be written ({cause})", name=path, cause=error.strerror) from None
