"""What the game's logic tells people: messages, errors and the progress of slow work.

Text is written in English, and translated only where it is shown.
"""

from collections.abc import Callable
from enum import Enum, auto


class Message:
    """A template and its values, kept apart so that the template can be translated.

    A value may itself be a Message, such as the place in a file that an error is about.
    """

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


def N_(text: str) -> str:
    """Mark a text for the translators without translating it yet. The name is gettext's convention."""
    return text


class MeiroError(ValueError):
    """Bad input. The template stays apart from its values so that it can be translated."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


class CrashError(MeiroError):
    """The window failed through no fault of the player's. What went wrong is its `__cause__`."""


class TooManyStatesError(MeiroError):
    """A search has used up its budget."""


# Slow work calls a `Progress` function to say how far it has got. That function can cancel it by raising.


class Stage(Enum):
    BUILDING = auto()
    LOOPING = auto()
    SEARCHING = auto()
    CHECKING = auto()


Progress = Callable[[Stage, float], None]  # with the share of the stage that is done


def no_progress(stage: Stage, share: float) -> None:
    """The default `Progress`, for work that shows no progress."""
