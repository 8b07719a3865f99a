"""Changing keys."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from game.i18n.translations import _
from game.storage.facts import Fact
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.input.keymap import DEFAULTS, FIXED, MODIFIERS, Key
from game.ui.scene import Scene
from game.ui.theme import GAP, ROW, SMALL
from game.ui.widgets import Button, Card, Widget, arranged, centred


class Rebind(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.waiting: Action | None = None  # This action is waiting for its new key.
        self.conflict: Action | None = None  # This action already has the key that was just pressed.

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        cards = [
            Card(action.name, partial(self._wait, action), partial(self._face, action)) for action in DEFAULTS
        ]
        area = centred(canvas.content, 760, (len(cards) + 1) // 2 * (ROW + 8) - 8)
        reset = Button("reset", _("Reset keys"), self._reset)
        return [*arranged(cards, area, columns=2, gap=8), *self.footer(canvas, self.back_button(), reset)]

    def _wait(self, action: Action | None) -> None:
        self.waiting, self.conflict = action, None
        self.app.tell("")

    def _reset(self) -> None:
        for name in self.app.facts.of(Fact.KEY):
            self.app.facts.forget(Fact.KEY, name)
        self.app.load_keys()
        self.app.tell(_("The keys are back to how they began."))

    def handle(self, event: pygame.event.Event) -> bool:
        if self.waiting is None:
            return super().handle(event)
        if event.type == pygame.KEYDOWN and event.key != pygame.K_ESCAPE:
            if event.scancode not in MODIFIERS:
                self._take(self.waiting, Key(event.key, event.scancode))
        elif event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN):
            self._wait(None)
        else:
            return event.type == pygame.CONTROLLERAXISMOTION
        return True

    def _take(self, action: Action, key: Key) -> None:
        self.app.load_keys()
        keymap = self.app.controls.keymap
        self.app.tell("")
        if key.code in FIXED or not key.code:
            self.app.tell(_("That key can't be changed. Press another."))
        elif (other := keymap.bound_to(key)) not in (None, action, self.conflict):
            self.conflict = other
        else:
            keymap.bind(action, key)
            for changed in filter(None, (action, other)):
                self.app.facts.keep(Fact.KEY, changed.name, keymap.keys[changed])
            self._wait(None)

    def status(self) -> str:
        if self.conflict:
            return _(
                "{key} is already “{action}”. Press it again to swap them, or press another key."
            ).format(key=self.app.controls.keymap.label(self.conflict), action=_(self.conflict.value))
        if self.waiting:
            return _("Press the new key, or Esc to keep the old one.")
        return _("Choose an action to change its key. The arrow keys always work.")

    def _face(self, action: Action, canvas: Canvas, rect: Rect) -> None:
        theme, right = canvas.theme, rect.right - GAP
        canvas.text(_(action.value), (rect.left + 16, rect.centery), width=rect.width / 2)
        if action is self.waiting:
            canvas.text(
                _("Press a key"), (right, rect.centery), SMALL, theme.accent, anchor="midright", bold=True
            )
            return
        label = self.app.controls.keymap.label(action)
        right -= canvas.keycap(label, right - canvas.keycap_width(label), rect.centery)
        if action is self.conflict:
            canvas.text(
                _("In use"), (right - 8, rect.centery), SMALL, theme.warning, anchor="midright", bold=True
            )

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Change keys"))
