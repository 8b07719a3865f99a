"""The ways in which a program can be given a maze, and give its answer."""

from enum import StrEnum

from game.core.errors import MeiroError


class Style(StrEnum):
    FUNCTION = "function"
    SCRIPT = "script"
    COMMAND = "command"  # a script in any language


def style_named(name: str | None, has_command: bool) -> Style | None:
    """The style that `--style` asks for. None leaves it to be found."""
    if name is None:
        return None
    if name not in list(Style):
        raise MeiroError("{name} is not a style: choose from {names}", name=name, names=", ".join(Style))
    style = Style(name)
    if style is Style.COMMAND and not has_command:
        raise MeiroError("--style command needs --run")
    if style is Style.FUNCTION and has_command:
        raise MeiroError("--run can't call a function: choose a style that reads its input")
    return style
