"""Gamepads, through SDL's controller events. The joystick events that come with them are ignored."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from game.ui.input.actions import Action

BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: Action.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Action.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Action.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Action.RIGHT,
    pygame.CONTROLLER_BUTTON_A: Action.CONFIRM,
    pygame.CONTROLLER_BUTTON_B: Action.BACK,
    pygame.CONTROLLER_BUTTON_START: Action.BACK,
    pygame.CONTROLLER_BUTTON_X: Action.UNDO,
    pygame.CONTROLLER_BUTTON_Y: Action.HINT,
    pygame.CONTROLLER_BUTTON_BACK: Action.OVERVIEW,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Action.ZOOM_OUT,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Action.ZOOM_IN,
}
SHIFT_BUTTON = pygame.CONTROLLER_BUTTON_A
LABELS = {
    Action.CONFIRM: "A",
    Action.BACK: "B",
    Action.UNDO: "X",
    Action.HINT: "Y",
    Action.OVERVIEW: "Select",
    Action.ZOOM_OUT: "LB",
    Action.ZOOM_IN: "RB",
}
# Full tilt is 32767. The gap between the two thresholds stops a shaky stick from pressing repeatedly.
STICK_PRESS, STICK_RELEASE = 19000, 11000


class Gamepads:
    def __init__(self) -> None:
        self._open: list[controller.Controller] = []
        with suppress(pygame.error):
            controller.init()

    def plug_in(self, index: int) -> None:
        """Open a gamepad. SDL also sends this event for gamepads that are connected at startup."""
        self._open = [pad for pad in self._open if pad.attached()]
        with suppress(pygame.error, RuntimeError):
            self._open.append(controller.Controller(index))


class Stick:
    """The left stick, read as a D-pad."""

    def __init__(self) -> None:
        self.direction: Action | None = None
        self._axes = {pygame.CONTROLLER_AXIS_LEFTX: 0, pygame.CONTROLLER_AXIS_LEFTY: 0}

    def tilt(self, axis: int, value: int) -> None:
        self._axes[axis] = value
        x, y = self._axes[pygame.CONTROLLER_AXIS_LEFTX], self._axes[pygame.CONTROLLER_AXIS_LEFTY]
        leans = {Action.RIGHT: x, Action.LEFT: -x, Action.DOWN: y, Action.UP: -y}
        if self.direction is None or leans[self.direction] < STICK_RELEASE:
            strongest = max(leans, key=leans.__getitem__)
            self.direction = strongest if leans[strongest] >= STICK_PRESS else None
