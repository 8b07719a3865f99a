"""Where a run lost its moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from game.core.rules import State, Step
from game.core.search.grid_search import UNREACHED
from game.core.search.guide import Guide


@dataclass(frozen=True)
class Mistake:
    move: int  # the first of the losing moves, counted from 1
    cost: int | None  # None: no goal could be reached afterwards
    before: State
    better: Step


def find_mistakes(guide: Guide, steps: Iterable[Step]) -> list[Mistake]:
    """A good move brings the goal one nearer; a move costs whatever it falls short of that.

    So the costs of a finished run add up to its moves minus par. Losing moves in a row are one mistake.
    """
    mistakes: list[Mistake] = []
    state, losing = State(guide.maze.start), False
    for number, made in enumerate(steps, 1):
        before, after = guide.moves_left(state), guide.moves_left(made.state)
        if before == UNREACHED:
            break
        if after != before - 1:
            so_far = mistakes.pop() if losing else Mistake(number, 0, state, guide.best_steps(state)[0])
            cost = None if after == UNREACHED else (so_far.cost or 0) + after - before + 1
            mistakes.append(replace(so_far, cost=cost))
        state, losing = made.state, after != before - 1
    return mistakes
