"""Turns keyboard and gamepad events into presses, and repeats those that are held down."""

import math
from collections.abc import Hashable

import pygame

from game.ui.input import gamepad
from game.ui.input.actions import DIRECTIONS, Action, Press
from game.ui.input.keymap import Key, Keymap, chord_for

HOLD_DELAY = 0.26  # longer than a slow tap
HOLD_INTERVAL = 0.09
REPEATING = {*DIRECTIONS, Action.UNDO, Action.REDO, Action.ZOOM_IN, Action.ZOOM_OUT}
SHORTCUT_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_LALT | pygame.KMOD_GUI


class Controls:
    def __init__(self, keymap: Keymap) -> None:
        self.keymap = keymap
        self.on_gamepad = False  # This says whether the gamepad was used more recently than the keyboard.
        self.repeat_at = self._repeat_was_at = math.inf
        self._gamepads = gamepad.Gamepads()
        self._stick = gamepad.Stick()
        self._down: dict[Hashable, Action] = {}  # oldest first

    def label(self, action: Action) -> str:
        """Return the key or button for an action on the device in use, or "" if it has none."""
        return gamepad.LABELS.get(action, "") if self.on_gamepad else self.keymap.label(action)

    def read(self, event: pygame.event.Event, now: float) -> Press | None:
        match event.type:
            case pygame.KEYDOWN:
                self.on_gamepad = False
                action = self.keymap.action_for(Key(event.key, event.scancode))
                if event.mod & SHORTCUT_MODIFIERS:
                    action = chord_for(event)
                return self._press(("key", event.scancode), action, now, bool(event.mod & pygame.KMOD_SHIFT))
            case pygame.KEYUP:
                self._down.pop(("key", event.scancode), None)
            case pygame.CONTROLLERBUTTONDOWN:
                return self._pad_press(event.button, gamepad.BUTTONS.get(event.button), now)
            case pygame.CONTROLLERBUTTONUP:
                self._down.pop(("pad", event.button), None)
            case pygame.CONTROLLERAXISMOTION:
                before = self._stick.direction
                self._stick.tilt(event.axis, event.value)
                if self._stick.direction is not before:
                    self._down.pop(("pad", "stick"), None)
                    return self._pad_press("stick", self._stick.direction, now)
            case pygame.CONTROLLERDEVICEADDED:
                self._gamepads.plug_in(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self.on_gamepad, self._stick = False, gamepad.Stick()
                self.let_go()
        return None

    def hold_button(self, action: Action | None, now: float) -> None:
        """A button on screen that is held with the pointer repeats as its key does."""
        self._press("pointer", action, now, shift=False)

    def release_button(self) -> None:
        self._down.pop("pointer", None)

    def _pad_press(self, button: Hashable, action: Action | None, now: float) -> Press | None:
        if action is not None:
            self.on_gamepad = True
        return self._press(("pad", button), action, now, ("pad", gamepad.SHIFT_BUTTON) in self._down)

    def _press(self, source: Hashable, action: Action | None, now: float, shift: bool) -> Press | None:
        if action is None:
            return None
        self._down.pop(source, None)
        self._down[source] = action
        if action in REPEATING:
            self._repeat_was_at, self.repeat_at = self.repeat_at, now + HOLD_DELAY
        return Press(action, shift)

    def repeats(self, now: float) -> list[Action]:
        """Return the held actions, latest first, if a repeat is due."""
        held = [action for action in reversed(self._down.values()) if action in REPEATING]
        if not held:
            self.repeat_at = math.inf
        if now < self.repeat_at:
            return []
        self.repeat_at = max(self.repeat_at + HOLD_INTERVAL, now + HOLD_INTERVAL / 2)
        return held

    @property
    def held(self) -> list[Action]:
        return list(self._down.values())

    def keep_repeating(self) -> None:
        """Undo the delay that the latest press put on repeats, so that a held key goes on without a break."""
        self.repeat_at = min(self.repeat_at, self._repeat_was_at)

    def stop_repeating(self) -> None:
        """Stop repeating held actions until the next press."""
        self.repeat_at = math.inf

    def let_go(self) -> None:
        self._down.clear()
