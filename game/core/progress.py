"""How long work says where it has got to. Whoever listens can stop it by raising."""

from collections.abc import Callable
from enum import Enum, auto


class Stage(Enum):
    BUILDING = auto()
    LOOPING = auto()
    SEARCHING = auto()


Report = Callable[[Stage, float], None]  # with the share of the stage that is done


def no_progress(stage: Stage, share: float) -> None:
    """For work that nobody is waiting on."""
