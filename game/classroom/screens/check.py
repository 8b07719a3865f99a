"""The screen that checks a learner's file, and checks it again each time that it is saved."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from game.classroom.answers import Style
from game.classroom.checking import Report, check
from game.classroom.mazes import Group
from game.classroom.notebooks import PYTHON_SUFFIXES, code_in, is_notebook, is_python
from game.classroom.runner import can_confine
from game.classroom.screens.beside_bfs import BesideBfs
from game.classroom.screens.report import ReportView, WhatHappened, draw_style, group_cells, style_cells
from game.classroom.screens.rerun import IsCancelled, Rerun
from game.classroom.starter import write_starter
from game.core.messages import MeiroError, Progress
from game.i18n.phrases import printable
from game.i18n.translations import _, explain
from game.ui.app import App
from game.ui.art import figures
from game.ui.canvas import Canvas
from game.ui.dialogs import Dialog, report_error
from game.ui.file_dialogs import Browser
from game.ui.layout import GAP, HEADER, HEADING, LARGE, MARGIN, SMALL
from game.ui.scene import Scene
from game.ui.widgets import Button, Card, Widget, arranged, centred

MAX_NAME_LENGTH, WELCOME_HEIGHT = 60, 420
STARTER_NAME = "my_search.py"


def is_program(path: Path) -> bool:
    return path.suffix.lower() in PYTHON_SUFFIXES or is_notebook(path)


class ProgramBrowser(Browser):
    def title(self) -> tuple[str, str]:
        return _("Choose your program"), _("Open")

    def listed(self) -> list[tuple[bool, str]]:
        return [entry for entry in super().listed() if not entry[0] or is_program(Path(entry[1]))]


class StarterBrowser(Browser):
    def __init__(self, app: App, on_written: Callable[[Path], object], blanks: bool) -> None:
        super().__init__(app, on_written, STARTER_NAME)
        self._blanks = blanks

    def title(self) -> tuple[str, str]:
        return _("Write a starter file"), _("Save")

    def listed(self) -> list[tuple[bool, str]]:
        return [entry for entry in self.entries if not entry[0] or is_program(Path(entry[1]))]

    def pick(self, name: str) -> None:
        self.choose_typed(self.folder / name)

    def choose_typed(self, path: Path) -> None:
        path = path if path.suffix.lower() in PYTHON_SUFFIXES else Path(f"{path}.py")
        try:
            write_starter(path, _, self._blanks)
        except MeiroError as error:
            report_error(self.app, _("The starter file can't be written"), error)
        else:
            self._on_choose(path)


class CheckProgram(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.checking: Rerun[Report] | None = None
        self.view: ReportView | None = None
        self.groups = tuple(Group)
        self.style: Style | None = None  # if the player has named it

    # Taking a file

    def offer(self, path: Path) -> None:
        """Check a file, once the player has agreed to run it."""
        app, path = self.app, path.absolute()
        try:
            if not is_python(path):
                raise MeiroError("{name} is not a Python file: its name must end in .py", name=path.name)
            code_in(path)
        except MeiroError as error:
            report_error(app, _("This program can't be checked"), error)
            return
        if path in app.trusted_programs:
            self._begin(path)
            return
        if can_confine():
            text = _(
                "Checking runs {name}, now and each time that it is saved. It runs on a copy, and can reach "
                "neither your other files nor the network."
            )
        else:
            text = _(
                "Meiro can't confine a program on this computer. {name} will run now and each time that it "
                "is saved, and can do anything that you can, such as delete your files. Run it only if you "
                "trust it."
            )
        text = text.format(name=printable(path.name)[-MAX_NAME_LENGTH:])
        app.open(Dialog(app, _("Run this program?"), text, {_("Run it"): partial(self._begin, path)}))

    def _begin(self, path: Path) -> None:
        def work(progress: Progress, is_cancelled: IsCancelled) -> Report:
            return check(
                path,
                progress=progress,
                cancelled=is_cancelled,
                groups=self.groups,
                style=self.style,
                is_confined=can_confine(),
            )

        app = self.app
        if self in app.scenes:
            app.back(to=self)
        else:  # the file was dropped on another screen
            app.open(self)
        app.trusted_programs.add(path)
        self.style = None
        app.change(folder=str(path.parent))
        self.checking, self.view, self.focus = Rerun(path, work), None, "replay"

    def _choose(self) -> None:
        self.app.open(ProgramBrowser(self.app, self.offer))

    def _write_starter(self, blanks: bool = False) -> None:
        def written(path: Path) -> None:
            self.app.back()
            self.app.change(folder=str(path.parent))
            text = _("Open {name} in your editor and fill in solve. Meiro can check it each time you save.")
            name = printable(str(path))[-2 * MAX_NAME_LENGTH :]
            choices = {_("Check it"): partial(self.offer, path)}
            self.app.open(Dialog(self.app, _("The starter file is ready"), text.format(name=name), choices))

        self.app.open(StarterBrowser(self.app, written, blanks))

    # Checking it

    def _toggle(self, group: Group) -> None:
        chosen = set(self.groups) ^ {group}
        if chosen and self.checking:
            self.groups = tuple(each for each in Group if each in chosen)
            self.checking.again()

    def _name_style(self, style: Style) -> None:
        if self.checking:
            self.style = style
            self.checking.again()

    def leave(self) -> None:
        if self.checking:
            self.checking.stop()

    def update(self, seconds: float) -> None:
        if self.checking and self.checking.update(self.app.now):
            self.view = ReportView(self.checking.result, draws_groups=False) if self.checking.result else None

    def rest(self) -> float:
        return self.checking.rest() if self.checking else super().rest()

    # Drawing

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        if not self.checking:
            choose = _("Choose a file"), _("Or drop a file, or a class's folder or zip.")
            starter = _("Write a starter file"), _("It explains the task. You write the search.")
            blanks = _("Fill in the blanks"), _("The whole search, with five blanks.")
            cards = [
                Card("starter", self._write_starter, partial(_card_face, *starter)),
                Card("blanks", partial(self._write_starter, blanks=True), partial(_card_face, *blanks)),
            ]
            area = centred(canvas.content, canvas.for_text(720), canvas.for_text(WELCOME_HEIGHT))
            row = Rect(area.left, area.bottom - 84, area.width, 84)
            first = Card("choose", self._choose, partial(_card_face, *choose), rect=row.move(0, -84 - GAP))
            return [first, *arranged(cards, row, 2), *self.footer(canvas, self.back_button())]
        buttons = [
            self.back_button(),
            Button("choose", _("Another file"), self._choose),
            Button("again", _("Check again"), self.checking.again),
        ]
        if self.view and self.view.report.style is Style.FUNCTION:
            replay = partial(BesideBfs, self.app, self.checking.file.path, self.view.report)
            buttons.append(Button("replay", _("Replay beside BFS"), lambda: self.app.open(replay())))
        if not self.view:
            return self.footer(canvas, *buttons)
        report = self.view.report
        if report.input:
            happened = partial(WhatHappened, self.app, report)
            buttons.append(Button("input", _("Input and prints"), lambda: self.app.open(happened())))
        if report.fits_no_style:
            buttons.append(Button("starter", _("Write a starter file"), self._write_starter))
            styles = [
                Card(style, partial(self._name_style, style), partial(draw_style, style), rect=cell)
                for style, cell in style_cells(canvas.content).items()
            ]
            return [*self.footer(canvas, *buttons), *styles]
        toggles = [
            Card(group, partial(self._toggle, group), partial(self.view.draw_group, group), rect=cell)
            for group, cell in group_cells(canvas.content).items()
            if report.style
        ]
        return [*self.footer(canvas, *buttons), *toggles]

    def status(self) -> str:
        if not self.checking:
            return ""
        if self.view and self.view.report.fits_no_style and not self.checking.status():
            return _("If it is meant for one of these styles, choose that to see where it goes wrong.")
        if self.view and self.view.report.style and not self.checking.status():
            return _("It is checked again when you save. Click a group to count it or not.")
        return self.checking.status() or _("Save the file in your editor, and it is checked again.")

    def paint(self, canvas: Canvas) -> None:
        area, theme = canvas.content, canvas.theme
        self.heading(canvas, _("Check my program"))
        if not self.checking:
            _draw_welcome(canvas, centred(area, canvas.for_text(720), canvas.for_text(WELCOME_HEIGHT)))
            return
        name = canvas.shortened(printable(self.checking.file.path.name), area.width // 2, LARGE, bold=True)
        canvas.text(name, (area.right, HEADER / 2 + 4), LARGE, theme.accent, anchor="midright", bold=True)
        if self.view:
            self.view.draw(canvas, area)
            if self.checking.job or self.checking.is_missing:
                _fade(canvas, canvas.stage)  # the report is about an earlier save
        elif self.checking.error:
            canvas.paragraph(printable(explain(self.checking.error))[-300:], centred(area, 560, 100))
        if job := self.checking.job:
            bar = Rect(area.left, area.top - 8, area.width, 3) if self.view else centred(area, 440, 10)
            canvas.panel(bar, theme.line)
            done = Rect(bar.topleft, (max(bar.height, round(bar.width * job.share)), bar.height))
            canvas.panel(done, theme.accent)
            if not self.view:
                canvas.stamp(figures.mouse(theme, canvas.px(32), "R"), (done.right, bar.top - 18))


def _fade(canvas: Canvas, area: Rect) -> None:
    box = canvas.pixels(area)
    cover = Surface(box.size)
    cover.fill(canvas.theme.background)
    cover.set_alpha(150)
    canvas.surface.blit(cover, box)


def _draw_welcome(canvas: Canvas, area: Rect) -> None:
    canvas, theme = canvas.crowded(1.35), canvas.theme
    canvas.stamp(figures.mouse(theme, canvas.px(84), "R"), (area.left + 70, area.top + 96))
    left = area.left + 170
    title = _("Write the search yourself")
    canvas.text(title, (left, area.top + 20), HEADING, bold=True, width=area.right - left)
    y = area.top + 36
    for text in (
        _("Write a Python function, solve(maze), that returns the least number of moves from S to G."),
        _(
            "Meiro tries it on many mazes, shows you a small one that it gets wrong, and replays its "
            "search beside breadth-first search."
        ),
        _("A contest script that reads its input and prints the answer can be checked too."),
    ):
        y = canvas.paragraph(text, Rect(left, y + GAP, area.right - left, 0), colour=theme.muted)


def _card_face(title: str, note: str, canvas: Canvas, rect: Rect) -> None:
    left, width = rect.left + MARGIN, rect.width - 2 * MARGIN
    canvas.text(title, (left, rect.centery - 14), LARGE, bold=True, width=width)
    canvas.text(note, (left, rect.centery + 16), SMALL, canvas.theme.muted, width=width)
