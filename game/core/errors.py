"""The errors that people are meant to read."""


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
