"""Maps keys to actions. Play, the key list and rebinding all use the same table."""

import sys
from typing import NamedTuple

import pygame

from game.ui.input.actions import DIRECTIONS, Action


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
    Action.GHOST: Key(pygame.K_g, pygame.KSCAN_G),
    Action.REVIEW: Key(pygame.K_v, pygame.KSCAN_V),
    Action.WATCH: Key(pygame.K_b, pygame.KSCAN_B),
    Action.EDIT: Key(pygame.K_e, pygame.KSCAN_E),
    Action.TEST: Key(pygame.K_t, pygame.KSCAN_T),
    Action.SAVE: Key(pygame.K_x, pygame.KSCAN_X),
    Action.COPY: Key(pygame.K_c, pygame.KSCAN_C),
    Action.REDO: Key(pygame.K_y, pygame.KSCAN_Y),
    Action.CHECK: Key(pygame.K_k, pygame.KSCAN_K),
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
