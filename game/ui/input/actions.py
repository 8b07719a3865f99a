"""What a player can ask for."""

from dataclasses import dataclass
from enum import Enum

from game.core.messages import N_


class Action(Enum):
    """Stored key bindings use the names. The values are what the player reads."""

    UP = N_("Up")
    DOWN = N_("Down")
    LEFT = N_("Left")
    RIGHT = N_("Right")
    HINT = N_("Hint")
    UNDO = N_("Undo")
    RESTART = N_("Restart")
    NEW = N_("New maze")
    MENU = N_("Menu")
    OVERVIEW = N_("Whole maze")
    ZOOM_IN = N_("Zoom in")
    ZOOM_OUT = N_("Zoom out")
    GHOST = N_("Ghost")
    REVIEW = N_("Review")
    WATCH = N_("Watch")
    EDIT = N_("Edit")
    TEST = N_("Test play")
    SAVE = N_("Save as")
    COPY = N_("Copy")
    REDO = N_("Redo")
    CHECK = N_("Nudge")
    PASTE = N_("Paste")
    CONFIRM = N_("Choose")
    BACK = N_("Back")
    NEXT = N_("Next")
    STEP = N_("Step")
    STEP_BACK = N_("Step back")
    TO_START = N_("To the start")
    TO_END = N_("To the end")
    HELP = N_("Keys")
    FULLSCREEN = N_("Full screen")


DIRECTIONS = {Action.UP: "U", Action.DOWN: "D", Action.LEFT: "L", Action.RIGHT: "R"}


@dataclass(frozen=True)
class Press:
    action: Action
    shift: bool = False
