"""Slow work calls a `Report` function to say how far it has got. That function can cancel it by raising."""

from collections.abc import Callable
from enum import Enum, auto


class Stage(Enum):
    BUILDING = auto()
    LOOPING = auto()
    SEARCHING = auto()
    CHECKING = auto()


Report = Callable[[Stage, float], None]  # with the share of the stage that is done


def no_progress(stage: Stage, share: float) -> None:
    """The default `Report`, for work that shows no progress."""
