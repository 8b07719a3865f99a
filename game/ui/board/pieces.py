"""What the board asks of the animation of one kind of piece. `pushing.py` is an example."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.core.maze import Tile
from game.core.rules import Step
from game.ui.board.camera import Camera, Place
from game.ui.board.walker import Walker
from game.ui.canvas import Canvas

MIN_FIGURE_SIZE = 20  # units; on small tiles a figure overhangs, so that it stays visible


class View(NamedTuple):
    canvas: Canvas
    camera: Camera
    is_seen: Callable[[Tile], bool]  # through fog


class PieceAnimation(ABC):
    """It follows the player's figure as that follows the game, so it never delays input."""

    move_seconds: float  # how long a replay must give each move, so that these pieces can be followed

    def __init__(self, walker: Walker) -> None:
        self._walker = walker

    def add(self, made: Step) -> None:
        """Hear of a step just before the walker does. It replaces any steps that were undone."""
        return

    @abstractmethod
    def update(self, seconds: float) -> None: ...

    @property
    @abstractmethod
    def moving(self) -> bool: ...

    @abstractmethod
    def places(self) -> list[tuple[str, Place]]:
        """The symbol of each piece, and where it is on screen."""

    @abstractmethod
    def draw(self, view: View, considered: Sequence[Step]) -> None:
        """Draw the pieces, and where they would go if the `considered` steps were made."""

    @property
    def held(self) -> float:
        """How far a piece has got hold of the mouse, from 0 to 1."""
        return 0

    def draw_on_ground(self, view: View) -> None:
        """Draw what trails and routes pass over."""
        return

    def draw_over_player(self, view: View) -> None:
        return
