"""What each kind of puzzle is made of at each grade, and how rarely the simulated player may make par.

The numbers were tuned so that nearly every puzzle is made within two seconds. A kind that is quick to make
hard is therefore held to more at the top grades.
"""

from typing import NamedTuple

MIXED = "mixed"


class Grade(NamedTuple):
    width: int
    height: int
    pieces: str  # the most that it may have; ">" stands for a one-way in any direction
    steps: tuple[int, int]  # of the shortest route: the least and the most
    max_chance: float


# For each grade, the simulated player's chance of par lies between these, whatever the kind.
CHANCES = {1: (0.27, 0.42), 2: (0.02, 0.12), 3: (5e-4, 1e-2), 4: (1e-7, 8e-4), 5: (0, 1e-4)}

# The order of the kinds is that of their digits in a code.
GRADES = {
    "keys": (
        Grade(9, 7, "aA", (10, 18), 0.42),
        Grade(11, 7, "aAA", (16, 28), 0.08),
        Grade(11, 9, "aAAbB", (22, 38), 2e-3),
        Grade(13, 9, "aAAbBBcC", (28, 48), 2e-6),
        Grade(15, 11, "aAAbBBcCC", (34, 62), 1e-9),
    ),
    "one-ways": (
        Grade(9, 7, ">" * 2, (10, 18), 0.42),
        Grade(11, 9, ">" * 4, (16, 28), 0.08),
        Grade(13, 9, ">" * 7, (22, 38), 2e-3),
        Grade(15, 11, ">" * 12, (28, 48), 2e-6),
        Grade(19, 13, ">" * 20, (34, 64), 1e-9),
    ),
    "ice": (
        Grade(8, 7, "", (4, 6), 0.42),
        Grade(9, 8, "", (6, 9), 0.08),
        Grade(11, 9, ".", (8, 12), 2e-3),
        Grade(13, 10, "..", (11, 17), 1e-5),
        Grade(15, 12, "...", (15, 25), 1e-7),
    ),
    "portals": (
        Grade(9, 7, "11", (8, 18), 0.42),
        Grade(11, 7, "1122", (12, 24), 0.1),
        Grade(13, 9, "112233", (14, 30), 1e-2),
        Grade(17, 11, "1122334455", (18, 40), 3e-4),
        Grade(19, 13, "11223344556677", (22, 48), 2e-5),
    ),
    "switches": (
        Grade(9, 7, "!=", (10, 18), 0.42),
        Grade(11, 7, "!==-", (16, 28), 0.08),
        Grade(11, 9, "!!==--", (22, 38), 2e-3),
        Grade(13, 9, "!!!===---", (28, 48), 5e-6),
        Grade(15, 11, "!!!!=====-----", (34, 62), 1e-8),
    ),
    "mud": (
        Grade(9, 7, ":" * 4, (10, 18), 0.42),
        Grade(11, 9, ":" * 7, (14, 26), 0.1),
        Grade(13, 9, ":" * 12, (18, 34), 8e-3),
        Grade(15, 11, ":" * 20, (22, 48), 1e-4),
        Grade(17, 13, ":" * 28, (28, 62), 2e-6),
    ),
    "chaser": (
        Grade(9, 7, "M", (6, 18), 0.42),
        Grade(9, 7, "M", (12, 24), 0.1),
        Grade(11, 7, "M", (16, 34), 8e-3),
        Grade(11, 9, "M", (22, 46), 2e-4),
        Grade(13, 9, "M", (28, 62), 2e-5),
    ),
    MIXED: (
        Grade(9, 7, "", (10, 18), 0.42),
        Grade(11, 7, "", (14, 28), 0.08),
        Grade(11, 9, "", (20, 38), 2e-3),
        Grade(13, 9, "", (26, 48), 1e-5),
        Grade(15, 11, "", (32, 62), 1e-8),
    ),
}
# A mixed puzzle draws two of these kinds, or three from grade 4.
MIXED_PIECES = {
    "keys": "aAAbB",
    "one-ways": ">>>>",
    "ice": "~~~~",
    "portals": "1122",
    "switches": "!!==--",
    "mud": "::::",
    "chaser": "M",
}
MAX_SIZE_WITH_CAT = (13, 9)  # a search with the cat is slow
