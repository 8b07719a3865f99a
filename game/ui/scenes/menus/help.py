"""The list of keys, and the rules of the special tiles."""

from collections.abc import Sequence

from pygame import Rect

from game.core.tiles import KINDS
from game.i18n.translations import _
from game.ui.art import tiles
from game.ui.canvas import Canvas
from game.ui.input import gamepad
from game.ui.input.actions import Action, Press
from game.ui.scene import Scene
from game.ui.scenes.menus.rebind import Rebind
from game.ui.theme import BODY, SMALL
from game.ui.widgets import Button, Widget, cells, centred

Row = tuple[str, list[str], list[str], str]  # what it does, keys, gamepad buttons, mouse
ROW_HEIGHT, ICON_SIZE, TEXT_LEFT = 76, 32, 136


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
        return _(
            "Three stars at par, two within 15%. Until the next day, a nudge allows two stars and a hint one."
        )

    def _rows(self) -> list[Row]:
        key, pad = self.app.controls.keymap.label, gamepad.LABELS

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
                _(Action.CHECK.value),
                [key(Action.CHECK), f"Shift + {key(Action.HINT)}"],
                [f"{pad[Action.CONFIRM]} + {pad[Action.HINT]}"],
                bar,
            ),
            plain(Action.WATCH, label=_("Watch the search"), mouse=pause),
            plain(Action.UNDO, Action.REDO, label=_("Undo, redo"), mouse=bar),
            plain(Action.RESTART, Action.NEW, label=_("Restart, new maze"), mouse=bar),
            plain(Action.ZOOM_IN, Action.ZOOM_OUT, label=_("Zoom"), mouse=_("Wheel")),
            plain(Action.OVERVIEW, mouse=_("Click the map")),
            plain(Action.BACK, label=_("Pause"), mouse=bar),
            plain(Action.COPY, label=_("Copy the code"), mouse=pause),
            plain(Action.PASTE, mouse=_("Enter a code")),
            plain(Action.EDIT, Action.SAVE, label=_("Edit, save as"), mouse=pause),
            plain(Action.GHOST, mouse=pause),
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
    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        return self.footer(canvas, self.back_button())

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Special tiles"))
        theme, area = canvas.theme, centred(canvas.content, 760, ROW_HEIGHT * len(KINDS))
        for kind, row in zip(KINDS, cells(area, 1, len(KINDS), gap=6), strict=True):
            canvas.panel(row)
            canvas.panel(Rect(row.left + 8, row.top + 6, TEXT_LEFT - 20, row.height - 12), theme.floor)
            samples = kind.samples
            for number, symbol in enumerate(samples):
                x = row.left + TEXT_LEFT / 2 - 2 + (number - (len(samples) - 1) / 2) * (ICON_SIZE + 4)
                canvas.stamp(tiles.icon(theme, canvas.px(ICON_SIZE), symbol), (x, row.centery))
            left = row.left + TEXT_LEFT
            canvas.text(_(kind.name), (left, row.centery - 11), bold=True)
            canvas.text(
                _(kind.rule), (left, row.centery + 12), SMALL, theme.muted, width=row.right - left - 8
            )
