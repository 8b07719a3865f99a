"""Where a run lost its moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from game.core.messages import N_
from game.core.rules import State, Step
from game.core.run import Run
from game.core.search.grid_search import UNREACHED
from game.core.search.guide import Guide
from game.core.search.scout import UNKNOWN
from game.i18n.translations import _


@dataclass(frozen=True)
class Mistake:
    move: int  # the first of the losing moves, counted from 1
    cost: int | None  # None: no goal could be reached afterwards
    before: State
    better: Step | None  # None: no goal could be reached before it either
    is_caught: bool = False


def steps_on_par(run: Run) -> int:
    """How many of a run's first steps keep to a shortest route. If it is all of them, par can be made."""
    mistake = next(iter(find_mistakes(run.guide, run.steps)), None)
    return mistake.move - 1 if mistake else len(run.steps)


def find_mistakes(guide: Guide, steps: Iterable[Step]) -> list[Mistake]:
    """The places where a run left every shortest route. Losing moves in a row are one mistake.

    A good move lowers the moves left by as much as it costs, and any other loses the difference. The losses
    of a finished run therefore add up to its moves minus par. A move that the guide can't judge is left out.
    """
    mistakes: list[Mistake] = []
    state, losing = guide.rules.start, False
    for number, made in enumerate(steps, 1):
        before, after = guide.moves_left(state), guide.moves_left(made.state)
        if guide.rules.is_caught(made.state):  # always a mistake of its own
            return [*mistakes, Mistake(number, None, state, next(iter(guide.best_steps(state)), None), True)]
        if before == UNREACHED or UNKNOWN in (before, after) or not guide.is_proven:
            state, losing = made.state, False
            continue
        is_loss = after == UNREACHED or after != before - made.cost
        if is_loss:
            so_far = mistakes.pop() if losing else Mistake(number, 0, state, guide.best_steps(state)[0])
            cost = None if after == UNREACHED else (so_far.cost or 0) + after - before + made.cost
            mistakes.append(replace(so_far, cost=cost))
        state, losing = made.state, is_loss
    return mistakes


def is_wholly_judged(guide: Guide, steps: Iterable[Step]) -> bool:
    return guide.is_proven and all(guide.moves_left(made.state) != UNKNOWN for made in steps)


BETTER_MOVES = {
    "U": N_("move {move}: up was shorter, {cost}"),
    "D": N_("move {move}: down was shorter, {cost}"),
    "L": N_("move {move}: left was shorter, {cost}"),
    "R": N_("move {move}: right was shorter, {cost}"),
}


def mistake_text(mistake: Mistake) -> str:
    if mistake.is_caught:
        return _("move {move}: the cat catches you").format(move=mistake.move)
    if mistake.cost is None or mistake.better is None:
        return _("move {move}: this way ends where G can't be reached").format(move=mistake.move)
    return _(BETTER_MOVES[mistake.better.move]).format(move=mistake.move, cost=f"+{mistake.cost}")
