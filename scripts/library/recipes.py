"""What a search starts from: the size of the board, and the pieces that it may use."""

from random import Random
from typing import NamedTuple

from scripts.library.grades import MAX_HEIGHT, MAX_WIDTH

GATES, ARROWS = "=-", "^v<>"

# The least and the most tiles inside the outer wall, for each grade.
AREAS = {
    "chaser": ((20, 36), (35, 49), (48, 64), (64, 90), (80, 110)),
    "crates": ((16, 30), (20, 30), (25, 36), (30, 42), (30, 49)),
    "switches": ((16, 30), (24, 36), (30, 49), (48, 64), (63, 90)),
    "ice": ((20, 30), (30, 42), (42, 64), (63, 90), (90, 130)),
    "mixed": ((16, 30), (20, 36), (25, 42), (30, 49), (36, 56)),
}
CRATES = ((1, 2), (2, 3), (2, 4), (3, 4), (3, 5))  # the least and the most, when they are alone
SHARE_WITH_PITS = 0.65  # a search that may use pits nearly always does
MIXTURES = (
    *["cat crates"] * 5,
    "cat switches",
    "cat switches",
    "crates switches",
    "crates switches",
    *[
        f"{main} {extra}"
        for main in ("cat", "crates", "switches")
        for extra in ("keys", "portals", "arrows", "mud")
    ],
)
LARGER_MIXTURES = (
    "cat crates keys",
    "cat crates portals",
    "cat crates arrows",
    "cat crates mud",
    "cat keys mud",
    "cat switches portals",
    "crates keys arrows",
    "switches keys portals",
)


class Supply(NamedTuple):
    """How many tiles may hold any of some symbols."""

    symbols: str
    least: int
    most: int


class Recipe(NamedTuple):
    name: str
    width: int  # without the outer wall
    height: int
    supplies: list[Supply]


def supplies_of(ingredient: str, grade: int, is_alone: bool, has_pits: bool) -> list[Supply]:
    several = 1 if grade <= 2 else 2
    if ingredient == "crates" and is_alone:
        return [Supply("$", *CRATES[grade - 1]), Supply("O", 0, 3 if has_pits else 0)]
    if ingredient == "switches" and is_alone:
        return [Supply("!", several, grade + 1), Supply(GATES, 2, 2 * grade + 2)]
    return {
        "cat": [Supply("M", 1, 1)],
        "crates": [Supply("$", 1, several + 1), Supply("O", 0, 2 if has_pits else 0)],
        "switches": [Supply("!", 1, several + 2), Supply(GATES, several, grade + 2)],
        "keys": [Supply("a", 1, 1), Supply("A", 1, 2)],
        "portals": [Supply("1", 2, 2)],
        "arrows": [Supply(ARROWS, several, 4)],
        "mud": [Supply(":", several, 4)],
        "ice": [],
    }[ingredient]


def random_recipe(kind: str, grade: int, random: Random) -> Recipe:
    if kind == "mixed":
        name = random.choice(MIXTURES + LARGER_MIXTURES if grade >= 3 else MIXTURES)
    else:
        name = "cat" if kind == "chaser" else kind
    ingredients = name.split()
    has_few_states = kind == "mixed" and "crates" not in ingredients
    least, most = AREAS["switches" if has_few_states else kind][grade - 1]
    sizes = [
        (width, height)
        for width in range(4, MAX_WIDTH - 1)
        for height in range(4, MAX_HEIGHT - 1)
        if least <= width * height <= most and height <= width <= height + 3
    ]
    supplies = [Supply("S", 1, 1), Supply("G", 1, 1)]
    has_pits = random.random() < SHARE_WITH_PITS
    for ingredient in ingredients:
        supplies += supplies_of(ingredient, grade, len(ingredients) == 1, has_pits)
    return Recipe("+".join(ingredients), *random.choice(sizes), supplies)
