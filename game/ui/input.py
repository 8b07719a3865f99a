"""From keys and gamepad buttons to actions."""

import math
import sys
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

from game.core.messages import N_

# What a player can ask for.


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
    FILL = N_("Fill")
    REVIEW = N_("Review")
    WATCH = N_("Watch")
    EDIT = N_("Edit")
    TEST = N_("Test play")
    SAVE = N_("Save as")
    COPY = N_("Copy")
    REDO = N_("Redo")
    NUDGE = N_("Nudge")
    REPLAY = N_("Replay")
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


# Maps keys to actions. Play, the key list and rebinding all use the same table.


class Key(NamedTuple):
    code: int  # what it types
    position: int  # its scancode: where it is on the keyboard


# Directions match by key position, so they form a cross on any layout. Other keys match by character.
DEFAULTS = {
    Action.UP: Key(pygame.K_w, pygame.KSCAN_W),
    Action.DOWN: Key(pygame.K_s, pygame.KSCAN_S),
    Action.LEFT: Key(pygame.K_a, pygame.KSCAN_A),
    Action.RIGHT: Key(pygame.K_d, pygame.KSCAN_D),
    Action.HINT: Key(pygame.K_h, pygame.KSCAN_H),
    Action.UNDO: Key(pygame.K_z, pygame.KSCAN_Z),
    Action.RESTART: Key(pygame.K_r, pygame.KSCAN_R),
    Action.NEW: Key(pygame.K_n, pygame.KSCAN_N),
    Action.MENU: Key(pygame.K_m, pygame.KSCAN_M),
    Action.OVERVIEW: Key(pygame.K_f, pygame.KSCAN_F),
    Action.ZOOM_IN: Key(pygame.K_PLUS, pygame.KSCAN_EQUALS),
    Action.ZOOM_OUT: Key(pygame.K_MINUS, pygame.KSCAN_MINUS),
    Action.FILL: Key(pygame.K_g, pygame.KSCAN_G),
    Action.REVIEW: Key(pygame.K_v, pygame.KSCAN_V),
    Action.WATCH: Key(pygame.K_b, pygame.KSCAN_B),
    Action.EDIT: Key(pygame.K_e, pygame.KSCAN_E),
    Action.TEST: Key(pygame.K_t, pygame.KSCAN_T),
    Action.SAVE: Key(pygame.K_x, pygame.KSCAN_X),
    Action.COPY: Key(pygame.K_c, pygame.KSCAN_C),
    Action.REDO: Key(pygame.K_y, pygame.KSCAN_Y),
    Action.NUDGE: Key(pygame.K_k, pygame.KSCAN_K),
    Action.REPLAY: Key(pygame.K_p, pygame.KSCAN_P),
}
# These cannot be rebound, so that no binding can lock a player out of the menus.
FIXED = {
    pygame.K_UP: Action.UP,
    pygame.K_DOWN: Action.DOWN,
    pygame.K_LEFT: Action.LEFT,
    pygame.K_RIGHT: Action.RIGHT,
    pygame.K_RETURN: Action.CONFIRM,
    pygame.K_KP_ENTER: Action.CONFIRM,
    pygame.K_ESCAPE: Action.BACK,
    pygame.K_TAB: Action.NEXT,
    pygame.K_F1: Action.HELP,
    pygame.K_F11: Action.FULLSCREEN,
}
# These work as well, unless they have been bound to something else.
FALLBACK_KEYS = {
    pygame.K_SPACE: Action.CONFIRM,
    pygame.K_KP_8: Action.UP,
    pygame.K_KP_2: Action.DOWN,
    pygame.K_KP_4: Action.LEFT,
    pygame.K_KP_6: Action.RIGHT,
    pygame.K_KP_PLUS: Action.ZOOM_IN,
    pygame.K_SEMICOLON: Action.ZOOM_IN,  # + on a Japanese keyboard
    pygame.K_KP_MINUS: Action.ZOOM_OUT,
    pygame.K_PAGEDOWN: Action.STEP,  # as a presenter's remote sends
    pygame.K_PAGEUP: Action.STEP_BACK,
    pygame.K_HOME: Action.TO_START,
    pygame.K_END: Action.TO_END,
}
# These are pressed with Ctrl, or Command on a Mac. Other combinations are left to the desktop.
CHORDS = {
    pygame.K_z: Action.UNDO,
    pygame.K_y: Action.REDO,
    pygame.K_s: Action.SAVE,
    pygame.K_c: Action.COPY,
    pygame.K_v: Action.PASTE,
}
FIXED_LABELS = {
    Action.PASTE: "Ctrl+V",
    Action.CONFIRM: "Enter",
    Action.BACK: "Esc",
    Action.NEXT: "Tab",
    Action.HELP: "F1",
    Action.FULLSCREEN: "F11",
}
MAC_LABELS = {Action.PASTE: "Cmd+V", Action.FULLSCREEN: "Ctrl+Cmd+F"}
MODIFIERS = range(pygame.KSCAN_LCTRL, pygame.KSCAN_RGUI + 1)
LETTER_POSITIONS = range(pygame.KSCAN_A, pygame.KSCAN_Z + 1)
_SCANCODES = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]


def position_of(code: int) -> int:
    """Where the current layout types something, or 0.

    pygame has no call for this, but a ScancodeWrapper looks a keycode's position up to index itself.
    """
    return int(_SCANCODES[code])


def in_latin(key: Key) -> Key:
    """Replace a non-Latin letter with the Latin letter at the same keyboard position."""
    is_foreign = key.code > 0xFF and key.position in LETTER_POSITIONS
    return Key(pygame.K_a + key.position - pygame.KSCAN_A, key.position) if is_foreign else key


def chord_for(event: pygame.event.Event) -> Action | None:
    code = in_latin(Key(event.key, event.scancode)).code
    control, command = event.mod & pygame.KMOD_CTRL, event.mod & pygame.KMOD_GUI
    if sys.platform == "darwin" and control and command and code == pygame.K_f:
        # SDL's Window menu enters full screen on this key too, but can't leave a full screen that we began.
        return Action.FULLSCREEN
    return CHORDS.get(code) if control or command else None


class Keymap:
    def __init__(self, stored: dict[str, object]) -> None:
        self.keys = dict(DEFAULTS)
        for action in DEFAULTS:
            match stored.get(action.name):
                case [int(code), int(position)] if 0 <= code < 2**31:
                    self.keys[action] = Key(code, position)

    def action_for(self, pressed: Key) -> Action | None:
        return FIXED.get(pressed.code) or self.bound_to(pressed) or FALLBACK_KEYS.get(pressed.code)

    def bound_to(self, pressed: Key) -> Action | None:
        """Find a key's action. Try directions first, then the character, then the key's position."""
        matches = (
            (action for action in DIRECTIONS if self.keys[action].position == pressed.position),
            (
                action
                for action, key in self.keys.items()
                if action not in DIRECTIONS and key.code == pressed.code
            ),
            (
                action
                for action, key in self.keys.items()
                if self._place(action) == key.position == pressed.position
            ),
        )
        return next((action for found in matches for action in found), None)

    def _place(self, action: Action) -> int:
        key = self.keys[action]
        typed_at = position_of(key.code)
        taken = any(self.keys[direction].position == typed_at for direction in DIRECTIONS)
        return key.position if action in DIRECTIONS or taken or not typed_at else typed_at

    def _as_pressed(self, action: Action) -> Key:
        """Return an action's key on the current layout. On a non-Latin layout it keeps its Latin name."""
        key, place = self.keys[action], self._place(action)
        typed = (code for code in range(pygame.K_a, pygame.K_z + 1) if position_of(code) == place)
        return Key(next(typed, key.code), place)

    def bind(self, action: Action, pressed: Key) -> None:
        """Bind a key to an action. If another action had that key, the two swap keys."""
        if other := self.bound_to(pressed):
            self.keys[other] = self._as_pressed(action)
        self.keys[action] = in_latin(pressed)

    def label(self, action: Action) -> str:
        if sys.platform == "darwin" and action in MAC_LABELS:
            return MAC_LABELS[action]
        return FIXED_LABELS.get(action) or key_name(self._as_pressed(action))


def key_name(key: Key) -> str:
    name = pygame.key.name(key.code, False)
    return name if name and max(name) <= "\xff" and name.isprintable() else f"#{key.position}"


# Gamepads, through SDL's controller events. The joystick events that come with them are ignored.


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
GAMEPAD_LABELS = {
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


# Turns keyboard and gamepad events into presses, and repeats those that are held down.


HOLD_DELAY = 0.26  # longer than a slow tap
HOLD_INTERVAL = 0.09
REPEATING = {*DIRECTIONS, Action.UNDO, Action.REDO, Action.ZOOM_IN, Action.ZOOM_OUT}
SHORTCUT_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_LALT | pygame.KMOD_GUI


class Controls:
    def __init__(self, keymap: Keymap) -> None:
        self.keymap = keymap
        self.on_gamepad = False  # This says whether the gamepad was used more recently than the keyboard.
        self.repeat_at = self._repeat_was_at = math.inf
        self._gamepads = Gamepads()
        self._stick = Stick()
        self._down: dict[Hashable, Action] = {}  # oldest first

    def label(self, action: Action) -> str:
        """Return the key or button for an action on the device in use, or "" if it has none."""
        return GAMEPAD_LABELS.get(action, "") if self.on_gamepad else self.keymap.label(action)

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
                return self._pad_press(event.button, BUTTONS.get(event.button), now)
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
                self.on_gamepad, self._stick = False, Stick()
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
        return self._press(("pad", button), action, now, ("pad", SHIFT_BUTTON) in self._down)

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
