"""Own mazes: what can be opened or begun, the unsaved drafts, the packs and the recent files."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game.core.generate.recipe import Recipe
from game.core.maze import Maze
from game.editor.drafts import StoredDraft, discard_draft, load_drafts
from game.editor.editing import blank
from game.editor.screens.editor import edit
from game.editor.screens.entries import draw_draft, draw_file, draw_two_lines
from game.editor.screens.pack_making import MakePack
from game.i18n.translations import _
from game.storage.facts import Fact, FactStore
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.dialogs import Dialog
from game.ui.file_dialogs import Browser, recent_files
from game.ui.input import Action
from game.ui.layout import MARGIN, SMALL
from game.ui.scene import Scene
from game.ui.widgets import Button, Card, ListItem, Pages, Widget, arranged, cells, centred

PAGE, CAPTION, PITCH, SIDE_WIDTH, ACTIONS_WIDTH = 7, 30, 58, 96, 250
BLANK_SIZE = (21, 13)


class OwnMazes(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._pages: Pages[StoredDraft | Path] = Pages(PAGE, lambda: self._entries)

    def enter(self) -> None:
        app = self.app
        self._packs = [path for path in recent_packs(app.facts) if os.path.lexists(path)]
        self._entries: list[StoredDraft | Path] = [
            *load_drafts(app.database),
            *self._packs,
            *recent_files(app),
        ]

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self._pages.turn(-notches)

    def _edit(self, maze: Maze, draft: StoredDraft | None = None) -> None:
        edit(self.app, maze, draft.fields if draft else {}, draft)

    def _browse(self, then: Callable[[Path], None]) -> None:
        self.app.open(Browser(self.app, then))

    def _discard(self, draft: StoredDraft) -> None:
        def discard() -> None:
            discard_draft(self.app.database, draft.id)
            self.enter()

        text = _("It was never saved, and can't be brought back.")
        self.app.open(Dialog(self.app, _("Discard this draft?"), text, {_("Discard"): discard}))

    def _forget(self, pack: Path) -> None:
        """Its files and its stars stay."""
        self.app.facts.forget(Fact.PACK, str(pack))
        self.enter()

    def _areas(self, canvas: Canvas) -> tuple[Rect, Rect, Rect]:
        """Return the areas for the open buttons, the draw buttons and the list."""
        area = centred(canvas.content, 9999, CAPTION + PAGE * PITCH)
        opening = Rect(area.left, area.top + CAPTION, ACTIONS_WIDTH, 3 * PITCH - 6)
        drawing = Rect(area.left, opening.top + 4 * PITCH, ACTIONS_WIDTH, 3 * PITCH - 6)
        left = opening.right + MARGIN
        return opening, drawing, Rect(left, opening.top, area.right - left, PAGE * PITCH - 6)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        app, (upper, lower, listed) = self.app, self._areas(canvas)
        opening = [
            ListItem("open", _("Open a file"), partial(self._browse, app.go.file)),
            ListItem("pack", _("Open a pack"), lambda: app.open(PackBrowser(app))),
            ListItem("paste", _("Paste"), app.go.clipboard, app.controls.label(Action.PASTE)),
        ]
        drawing = [
            ListItem("blank", _("From a blank"), lambda: self._edit(blank(*BLANK_SIZE))),
            ListItem("generated", _("From a new maze"), lambda: self._edit(Recipe.of("easy").build())),
            ListItem("from file", _("From a file"), partial(self._browse, app.go.edit_file)),
        ]
        widgets = [*arranged(opening, upper, gap=6), *arranged(drawing, lower, gap=6)]
        rows = zip(self._pages.shown(), cells(listed, 1, PAGE, gap=6), strict=False)
        for index, (entry, row) in enumerate(rows):
            if isinstance(entry, Path) and entry in self._packs:
                card = Card(f"entry {index}", partial(app.go.file, entry), partial(_pack_face, entry))
                side = Button(f"side {index}", _("Forget"), partial(self._forget, entry))
            elif isinstance(entry, Path):
                card = Card(f"entry {index}", partial(app.go.file, entry), partial(draw_file, entry))
                side = Button(f"side {index}", _("Edit"), partial(app.go.edit_file, entry))
            else:
                card = Card(
                    f"entry {index}", partial(self._edit, entry.maze, entry), partial(draw_draft, entry)
                )
                side = Button(f"side {index}", _("Discard"), partial(self._discard, entry))
            card.rect = Rect(row.topleft, (row.width - SIDE_WIDTH - 6, row.height))
            side.rect = Rect(card.rect.right + 6, row.top, SIDE_WIDTH, row.height)
            widgets += [card, side]
        make_pack = Button("make pack", _("Make a pack"), lambda: app.open(MakePack(app)))
        return widgets + self.footer(canvas, self.back_button(), make_pack, *self._pages.buttons())

    def status(self) -> str:
        return _("You can also drop a file on the window: text, CSV, a list from a program, or a picture.")

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Own mazes"))
        areas, muted = self._areas(canvas), canvas.theme.muted
        for caption, area in zip(
            (_("Play a maze"), _("Draw a maze"), _("Drafts, packs and recent files")), areas, strict=True
        ):
            canvas.text(caption, (area.left, area.top - CAPTION / 2), SMALL, muted, bold=True)
        if not self._entries:
            canvas.panel(areas[2], canvas.theme.background, canvas.theme.line)
            canvas.text(_("Nothing yet. Drop a maze here."), areas[2].center, colour=muted, anchor="center")


def _pack_face(path: Path, canvas: Canvas, rect: Rect) -> None:
    draw_two_lines(canvas, rect.inflate(-28, 0), path.name, _("Pack") + f"  ·  {path.parent}")


class PackBrowser(Browser):
    """Chooses a zip, or the folder that it is showing."""

    rows = 7

    def __init__(self, app: App) -> None:
        super().__init__(app, app.go.file)

    def title(self) -> tuple[str, str]:
        return _("Open a pack"), _("Open")

    def options(self, area: Rect) -> list[Widget]:
        button = Button("folder", _("Play this folder as a pack"), lambda: self.app.go.file(self.folder))
        button.rect = area
        return [button]


def recent_packs(facts: FactStore) -> list[Path]:
    return [Path(name) for name in reversed(facts.of(Fact.PACK))]
