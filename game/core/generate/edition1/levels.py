"""The levels of the first edition, which old seeds, dates and codes name.

Each makes mazes until one passes its measures. Classic has none, and is the same in every edition.
"""

from dataclasses import dataclass

from game.core.generate.dice import Dice
from game.core.generate.edition1.difficulty import count_traps, has_near_miss
from game.core.generate.edition1.generators import Plan
from game.core.maze import Maze
from game.core.progress import Report, no_progress
from game.core.search.guide import Guide


@dataclass(frozen=True)
class MeasuredLevel:
    plan: Plan
    par: tuple[int, int] | None = None  # least and most
    traps: int = 0
    near_miss: bool = False

    @property
    def width(self) -> int:
        return self.plan.width

    @property
    def height(self) -> int:
        return self.plan.height

    def accepts(self, maze: Maze) -> bool:
        if self.par is None:
            return True
        guide = Guide(maze)
        return (
            self.par[0] <= guide.par <= self.par[1]
            and count_traps(guide) >= self.traps
            and (not self.near_miss or has_near_miss(guide))
        )

    def build(self, dice: Dice, report: Report = no_progress) -> Maze:
        while not self.accepts(maze := self.plan.build(dice)):
            pass
        return maze


# Each generator and share of loops is one whose mazes often pass, so that nobody waits.
FIRST_EDITION = {
    "easy": MeasuredLevel(Plan(21, 13, "backtracker", 0.4), par=(36, 48)),
    "normal": MeasuredLevel(Plan(31, 19, "digging", 0.4), par=(64, 84), traps=3, near_miss=True),
    "hard": MeasuredLevel(Plan(47, 27, "wilson", 0.15), par=(104, 136), traps=6, near_miss=True),
    "expert": MeasuredLevel(Plan(71, 41, "kruskal", 0.1), par=(160, 208), traps=10, near_miss=True),
    "classic": MeasuredLevel(Plan(29, 29, "wall-extending")),
}
