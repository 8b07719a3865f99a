"""Settings, and the list of keys."""

import math
from collections.abc import Sequence
from functools import cache, partial

import pygame
from pygame import Rect

from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Recipe
from game.core.maze import Maze
from game.core.tiles import KINDS
from game.i18n.translations import LANGUAGES, _
from game.look.themes import THEMES
from game.storage.facts import Fact
from game.storage.settings import TEXT_SIZES
from game.ui.app import App
from game.ui.board.demo import LONGEST, Demo
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.input import DEFAULTS, FIXED, GAMEPAD_LABELS, MODIFIERS, Action, Key, Press
from game.ui.layout import BODY, GAP, ROW, SMALL
from game.ui.scene import Scene
from game.ui.sound import MAX_VOLUME
from game.ui.widgets import (
    FORM_GAP,
    Button,
    Card,
    Chooser,
    Widget,
    arranged,
    cells,
    centred,
    form_areas,
    switch,
)

# Changing keys.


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


# The list of keys, and the rules of the special tiles.


Row = tuple[str, list[str], list[str], str]  # what it does, keys, gamepad buttons, mouse
ROW_HEIGHT, DEMO_TILE = 76, 30


class Help(Scene):
    def press(self, press: Press) -> None:
        if press.action is Action.HELP:
            self.app.back()
        else:
            super().press(press)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        change = Button("change", _("Change keys"), lambda: self.app.open(Rebind(self.app)))
        special = Button("tiles", _("Special tiles"), lambda: self.app.open(TileHelp(self.app)))
        return self.footer(canvas, self.back_button(), change, special)

    def status(self) -> str:
        return _("Three stars at par, two within 15%. A nudge allows that run two stars, and a hint one.")

    def _rows(self) -> list[Row]:
        key, pad = self.app.controls.keymap.label, GAMEPAD_LABELS

        def plain(*actions: Action, label: str = "", mouse: str = "") -> Row:
            buttons = [pad[action] for action in actions if action in pad]
            return label or _(actions[0].value), [key(action) for action in actions], buttons, mouse

        cross = [key(action) for action in (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)]
        letters = "".join(cross) if max(map(len, cross)) == 1 else _("your keys")
        bar, pause = _("Bottom bar"), _("Pause menu")
        return [
            (_("Walk"), ["↑←↓→", letters], [_("D-pad"), _("Stick")], _("Click a tile")),
            (_("Run to the next fork"), ["Shift + →"], [f"{pad[Action.CONFIRM]} + →"], ""),
            (_("Sketch a route"), [], [], _("Drag your figure")),
            plain(Action.HINT, mouse=bar),
            (
                _(Action.NUDGE.value),
                [key(Action.NUDGE), f"Shift + {key(Action.HINT)}"],
                [f"{pad[Action.CONFIRM]} + {pad[Action.HINT]}"],
                pause,
            ),
            plain(Action.WATCH, label=_("Watch the search"), mouse=pause),
            plain(Action.UNDO, Action.RESTART, label=_("Undo, restart"), mouse=bar),
            plain(Action.REDO, Action.NEW, label=_("Redo, new maze"), mouse=pause),
            plain(Action.ZOOM_IN, Action.ZOOM_OUT, label=_("Zoom"), mouse=_("Wheel")),
            plain(Action.OVERVIEW, mouse=_("Click the map")),
            plain(Action.BACK, label=_("Pause"), mouse=bar),
            plain(Action.COPY, label=_("Copy the code"), mouse=pause),
            plain(Action.PASTE, mouse=_("Enter a code")),
            plain(Action.EDIT, Action.SAVE, label=_("Edit, save as"), mouse=pause),
            plain(Action.MENU, mouse=pause),
            plain(Action.FULLSCREEN, mouse=_("Settings")),
        ]

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Keys"))
        rows, muted = self._rows(), canvas.theme.muted
        table = centred(canvas.content.inflate(0, -8), canvas.content.width, 36 * (len(rows) + 1))
        head, *lines = cells(table, 1, len(rows) + 1, gap=0)
        left, keys, pad, mouse = (
            table.left + round(table.width * share) for share in (0.02, 0.34, 0.6, 0.82)
        )
        for title, x in ((_("Keyboard"), keys), (_("Gamepad"), pad), (_("Mouse"), mouse)):
            canvas.text(title, (x, head.centery), SMALL, muted, bold=True)
        for index, ((label, key_names, buttons, gesture), line) in enumerate(zip(rows, lines, strict=True)):
            if index % 2 == 0:
                canvas.panel(line, radius=6)
            canvas.text(label, (left, line.centery), BODY, width=keys - left - 8)
            _keycaps(canvas, key_names, keys, line)
            _keycaps(canvas, buttons, pad, line)
            canvas.text(gesture, (mouse, line.centery), SMALL, muted, width=table.right - mouse - 4)


def _keycaps(canvas: Canvas, labels: list[str], left: int, line: Rect) -> None:
    for label in labels:
        left += canvas.keycap(label, left, line.centery) + 6


class TileHelp(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.demos = [Demo(kind) for kind in KINDS]

    def update(self, seconds: float) -> None:
        if not self.app.settings.reduced_motion:
            for demo in self.demos:
                demo.update(seconds)

    def rest(self) -> float:
        is_playing = not self.app.settings.reduced_motion and any(demo.is_playing for demo in self.demos)
        return 0 if is_playing else math.inf

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        return self.footer(canvas, self.back_button())

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Special tiles"))
        area = centred(canvas.content, canvas.content.width, ROW_HEIGHT * len(KINDS))
        for demo, row in zip(self.demos, cells(area, 1, len(KINDS), gap=5), strict=True):
            canvas.panel(row)
            strip = Rect(row.left + 8, row.centery - DEMO_TILE // 2, LONGEST * DEMO_TILE, DEMO_TILE)
            demo.draw(canvas, strip)
            left = strip.right + GAP
            canvas.text(_(demo.kind.name), (left, row.centery - 12), bold=True)
            canvas.text(
                _(demo.kind.rule),
                (left, row.centery + 12),
                SMALL,
                canvas.theme.muted,
                width=row.right - left - 8,
            )


# Settings.


@cache
def _sample() -> Maze:
    return Recipe.of(Plan(13, 11, "backtracker", 0.3), 4).build()


class SettingsScreen(Scene):
    def _rows(self) -> list[Widget]:
        app, now = self.app, self.app.settings
        languages = {"": _("System"), **LANGUAGES}
        themes = {name: _(theme.name) for name, theme in THEMES.items()}
        volumes = {level: f"{level * 100 // MAX_VOLUME}%" for level in range(1, MAX_VOLUME + 1)}
        return [
            Chooser(
                "language", _("Language"), languages, now.language, lambda code: app.change(language=code)
            ),
            Chooser("theme", _("Theme"), themes, now.theme, lambda name: app.change(theme=name)),
            Chooser(
                "text",
                _("Text size"),
                {size: f"{size}%" for size in TEXT_SIZES},
                now.text_size,
                lambda size: app.change(text_size=size),
                False,
            ),
            switch(
                "motion", _("Reduced motion"), now.reduced_motion, lambda on: app.change(reduced_motion=on)
            ),
            switch("clock", _("Show the clock"), now.clock, lambda on: app.change(clock=on)),
            Chooser(
                "volume", _("Volume"), volumes, now.volume, lambda level: self._sound(volume=level), False
            ),
            switch("mute", _("Mute"), now.muted, lambda on: self._sound(muted=on)),
            switch(
                "fullscreen",
                _("Full screen"),
                app.window.fullscreen,
                lambda on: app.window.toggle_fullscreen(),
            ),
            Button("keys", _("Change keys"), lambda: app.open(Rebind(app))),
        ]

    def _sound(self, **changes: object) -> None:
        self.app.change(**changes)
        self.app.sounds.play("hint")

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        rows = self._rows()
        form = form_areas(canvas, len(rows))[0]
        return [*arranged(rows, form, gap=FORM_GAP), *self.footer(canvas, self.back_button())]

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Settings"))
        draw_preview(canvas, form_areas(canvas, len(self._rows()))[1], _sample(), solved=True)
