"""A question about a search. Its answer, and every reason against another, is read off a real `Trace`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from game.core.generate.dice import Dice
from game.core.maze import Tile, find
from game.core.messages import Message
from game.core.rules import MOVES, beside
from game.core.search.grid_search import UNREACHED
from game.core.search.trace import Beat, Trace
from game.core.tiles import FLOOR, MUD

Answer: TypeAlias = Tile | int | str  # A str is the English text of a choice.
NUMBERS_OFFERED = 8


class Position(NamedTuple):
    """How a search stands after one of its beats."""

    trace: Trace
    beat: int

    def later(self, beats: int) -> "Position":
        return Position(self.trace, self.beat + beats)

    @property
    def kind(self) -> Beat:
        return self.trace[self.beat][0]

    @property
    def tile(self) -> Tile:
        """The tile that the beat is about."""
        return self.trace.tile_of(self.trace[self.beat][1])

    @property
    def in_hand(self) -> Tile:
        return self.trace.tile_of(self.trace.current(self.beat) or 0)

    @property
    def waiting(self) -> list[Tile]:
        """The frontier, the next to leave first."""
        return [self.trace.tile_of(entry) for entry in self.trace.frontier(self.beat)]

    @property
    def about_to_join(self) -> list[Tile]:
        """The tiles that join before another is taken."""
        following = self.later(1)
        return [following.tile, *following.about_to_join] if following.kind is Beat.ADD else []

    def distance(self, tile: Tile) -> int:
        return int(self.trace.table(self.beat)[1][tile])

    def has_reached(self, tile: Tile) -> bool:
        return self.distance(tile) != UNREACHED


def positions(trace: Trace, kind: Beat) -> list[Position]:
    return [Position(trace, beat) for beat in range(len(trace)) if trace[beat][0] is kind]


def end_of(trace: Trace) -> Position:
    return Position(trace, len(trace) - 1)


def neighbours(tile: Tile) -> list[Tile]:
    return [beside(tile, move) for move in MOVES]


@dataclass(frozen=True)
class Question:
    """It is answered with one of `choices`, or else by picking a tile."""

    position: Position
    prompt: Message
    answer: Answer
    why_not: Callable[[Any], Message]  # It is given one of the wrong options.
    choices: Sequence[int | str] = ()
    marked: Sequence[Tile] = ()  # the tile that the question is about, or the only ones that can be picked
    solution: Position | None = None  # where the search shows the answer
    route_to: Tile | None = None  # The solution also shows the way to this tile.

    @property
    def options(self) -> Sequence[Answer]:
        if self.choices:
            return self.choices
        if self.marked:
            return self.marked
        rows = self.position.trace.maze.rows
        return [*find(rows, FLOOR), *find(rows, MUD)]


def multiple_choice(position: Position, prompt: Message, reasons: dict[str, str]) -> Question:
    """`reasons` says why each choice is wrong, and has "" for the right one."""
    (answer,) = (choice for choice, reason in reasons.items() if not reason)
    return Question(position, prompt, answer, lambda choice: Message(reasons[choice]), list(reasons))


def always(reason: Message) -> Callable[[Answer], Message]:
    return lambda wrong: reason


def number_question(
    position: Position, prompt: Message, answer: int, reason: Message, dice: Dice
) -> Question:
    """The numbers on offer begin at random, so that the answer has no usual place among them."""
    least = max(0, answer - dice.below(NUMBERS_OFFERED))
    return Question(position, prompt, answer, always(reason), range(least, least + NUMBERS_OFFERED))
