"""What each kind of puzzle is made of at each grade, and how rarely the simulated player may make par.

A low chance alone makes long puzzles rather than deep ones. So from grade 3 a puzzle should also have rivals:
other routes that end just over par. The numbers are about what can be reached within two seconds.
"""

from typing import NamedTuple

MIXED = "mixed"


class Grade(NamedTuple):
    width: int
    height: int
    pieces: str  # the most that it may have; ">" stands for a one-way in any direction
    steps: tuple[int, int]  # of the shortest route: the least and the most
    max_chance: float
    rivals: int  # the least number of states on routes that come close to par


# For each grade, the simulated player's chance of par lies between these, whatever the kind.
CHANCES = {1: (0.27, 0.42), 2: (0.02, 0.12), 3: (5e-4, 1e-2), 4: (1e-7, 8e-4), 5: (0, 2e-4)}

# The order of the kinds is part of what a seed names: see `PuzzlePlan.build`.
GRADES = {
    "keys": (
        Grade(9, 7, "aA", (10, 18), 0.42, 0),
        Grade(11, 7, "aAA", (16, 28), 0.08, 0),
        Grade(13, 9, "aAAbB", (20, 36), 4e-3, 12),
        Grade(15, 11, "aAAbBBcC", (26, 44), 1e-4, 40),
        Grade(17, 11, "aaAAAbBBBcCCC", (30, 52), 1e-5, 90),
    ),
    "one-ways": (
        Grade(9, 7, ">" * 2, (10, 18), 0.42, 0),
        Grade(11, 9, ">" * 4, (16, 28), 0.08, 0),
        Grade(13, 9, ">" * 7, (20, 36), 4e-3, 10),
        Grade(17, 11, ">" * 12, (26, 46), 1e-4, 30),
        Grade(21, 15, ">" * 20, (34, 60), 1e-6, 70),
    ),
    "ice": (
        Grade(8, 7, "", (4, 6), 0.42, 0),
        Grade(9, 8, "", (7, 10), 0.05, 0),
        Grade(11, 9, ".", (9, 12), 3e-3, 4),
        Grade(13, 11, "...", (12, 17), 1e-4, 14),
        Grade(15, 13, ".....", (14, 24), 1e-6, 32),
    ),
    "portals": (
        Grade(9, 7, "11", (8, 18), 0.42, 0),
        Grade(11, 9, "1122", (12, 24), 0.1, 4),
        Grade(13, 9, "112233", (16, 30), 8e-3, 12),
        Grade(17, 11, "1122334455", (20, 38), 4e-4, 32),
        Grade(19, 13, "11223344556677", (24, 48), 1e-4, 64),
    ),
    "switches": (
        Grade(9, 7, "!=", (10, 18), 0.42, 0),
        Grade(11, 7, "!==-", (16, 28), 0.08, 0),
        Grade(13, 9, "!!==--", (20, 36), 4e-3, 12),
        Grade(15, 11, "!!!====----", (26, 44), 1e-4, 40),
        Grade(17, 11, "!!!!======------", (32, 54), 2e-5, 85),
    ),
    "mud": (
        Grade(11, 7, ":" * 5, (8, 20), 0.42, 0),
        Grade(11, 9, ":" * 7, (14, 26), 0.1, 0),
        Grade(13, 9, ":" * 12, (18, 34), 6e-3, 16),
        Grade(15, 11, ":" * 20, (22, 44), 2e-4, 36),
        Grade(17, 13, ":" * 28, (28, 52), 2e-5, 60),
    ),
    "chaser": (
        Grade(9, 7, "M", (6, 18), 0.42, 0),
        Grade(9, 7, "M", (12, 24), 0.1, 0),
        Grade(11, 7, "M", (16, 34), 8e-3, 0),
        Grade(11, 9, "M", (20, 44), 3e-4, 0),
        Grade(13, 9, "M", (26, 60), 2e-5, 20),
    ),
    MIXED: (
        Grade(9, 7, "", (10, 18), 0.42, 0),
        Grade(11, 7, "", (14, 28), 0.08, 0),
        Grade(11, 9, "", (20, 36), 4e-3, 8),
        Grade(15, 11, "", (26, 44), 1e-4, 30),
        Grade(13, 9, "", (30, 56), 2e-5, 24),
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
