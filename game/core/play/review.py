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
    better: Step | None  # None: no goal could be reached before it either
    is_caught: bool = False


def find_mistakes(guide: Guide, steps: Iterable[Step]) -> list[Mistake]:
    """The places where a run left every shortest route. Losing moves in a row are one mistake.

    A good move lowers the moves left by as much as it costs, and any other loses the difference. The losses
    of a finished run therefore add up to its moves minus par.
    """
    mistakes: list[Mistake] = []
    state, losing = guide.rules.start, False
    for number, made in enumerate(steps, 1):
        before, after = guide.moves_left(state), guide.moves_left(made.state)
        if guide.rules.is_caught(made.state):  # always a mistake of its own
            return [*mistakes, Mistake(number, None, state, next(iter(guide.best_steps(state)), None), True)]
        if before == UNREACHED:
            state = made.state
            continue
        is_loss = after == UNREACHED or after != before - made.cost
        if is_loss:
            so_far = mistakes.pop() if losing else Mistake(number, 0, state, guide.best_steps(state)[0])
            cost = None if after == UNREACHED else (so_far.cost or 0) + after - before + made.cost
            mistakes.append(replace(so_far, cost=cost))
        state, losing = made.state, is_loss
    return mistakes
