"""The screen for a class's hand-ins, with a row for each pupil."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.classroom.advice import GROUP_NAMES
from game.classroom.diagnosis import Cause
from game.classroom.hand_ins import Finder, HandIn, WhichAssignmentError
from game.classroom.marking import Mark, as_csv, cause_name, mark_all, remarks
from game.classroom.mazes import Group
from game.classroom.runner import can_confine
from game.classroom.screens.report import ReportView, WhatHappened
from game.core.messages import MeiroError, Progress
from game.formats.export.writing import write_atomically
from game.i18n.phrases import printable
from game.i18n.translations import _, explain
from game.ui.app import App
from game.ui.art import shapes
from game.ui.canvas import Canvas
from game.ui.dialogs import Dialog, report_error
from game.ui.file_dialogs import Browser
from game.ui.jobs import Job, Waiting
from game.ui.layout import GAP, HEADER, HEADING, SMALL
from game.ui.scene import Scene
from game.ui.widgets import Button, Card, Pages, Widget, arranged, cells, centred

ROWS, ROW_HEIGHT, MAX_NAME_LENGTH, MAX_LIST_LENGTH = 10, 39, 60, 110


class Found(NamedTuple):
    assignments: list[str]  # to choose from, if there are several
    passed_over: list[str]


def look_for_programs(path: Path) -> Found | None:
    """None unless it is a class."""
    with closing(Finder()) as finder:
        try:
            return Found([], finder.passed_over) if finder.find(path) else None
        except WhichAssignmentError as error:
            return Found(error.names, finder.passed_over)


def _hand_ins(finder: Finder, path: Path) -> list[HandIn]:
    if not (hand_ins := finder.find(path)):
        raise MeiroError("{name} has no programs in it", name=path.name)
    return hand_ins


def offer_class(app: App, path: Path, found: Found, assignment: str | None = None) -> None:
    if found.assignments and assignment is None:
        app.open(ChooseAssignment(app, found.assignments, partial(offer_class, app, path, found)))
        return
    if can_confine():
        text = _(
            "Checking runs the programs in {name}. Each runs on a copy of its own files, and can reach "
            "neither yours, a classmate's, nor the network."
        )
    else:
        text = _(
            "Meiro can't confine programs on this computer. Those in {name} can do anything that you can, "
            "such as delete your files or change a classmate's. Run them only if you trust them."
        )
    text = text.format(name=printable(path.name)[-MAX_NAME_LENGTH:])
    if found.passed_over:
        names = printable(", ".join(Path(name).name for name in found.passed_over))
        names = names if len(names) <= MAX_LIST_LENGTH else names[:MAX_LIST_LENGTH] + "…"
        text += " " + _("Not to be checked ({n}): {names}").format(n=len(found.passed_over), names=names)
    app.open(
        Dialog(app, _("Run these programs?"), text, {_("Run them"): partial(_mark, app, path, assignment)})
    )


class ChooseAssignment(Scene):
    def __init__(self, app: App, names: list[str], on_choose: Callable[[str], object]) -> None:
        super().__init__(app)
        self._pages, self._on_choose = Pages(ROWS, lambda: names), on_choose

    def _choose(self, name: str) -> None:
        self.app.back()
        self._on_choose(name)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        rects = cells(centred(canvas.content, 560, ROWS * ROW_HEIGHT), 1, ROWS, gap=4)
        rows: list[Widget] = [
            Card(f"assignment {index}", partial(self._choose, name), partial(_name_face, name), rect=rect)
            for index, (name, rect) in enumerate(zip(self._pages.shown(), rects, strict=False))
        ]
        turns = self._pages.buttons({"earlier": "←", "later": "→"})
        return rows + self.footer(canvas, self.back_button(), *turns)

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Which assignment?"))


def _name_face(name: str, canvas: Canvas, rect: Rect) -> None:
    text = canvas.shortened(printable(name), rect.width - 2 * GAP, bold=True)
    canvas.text(text, (rect.left + GAP, rect.centery), bold=True)


def _mark(app: App, path: Path, assignment: str | None, groups: Sequence[Group] = tuple(Group)) -> None:
    def work(progress: Progress) -> list[Mark]:
        with closing(Finder(assignment=assignment)) as finder:
            return mark_all(_hand_ins(finder, path), progress, groups=groups, confined=can_confine())

    def show(marks: list[Mark]) -> None:
        if isinstance(app.scene, ClassMarks):
            app.back()
        app.open(ClassMarks(app, path, marks, assignment))

    job = Job(work, delays_exit=True)  # A cancelled job has yet to end the programs.
    job.start()
    app.open(Waiting(app, job, show, _("This class can't be checked")))


class ClassMarks(Scene):
    def __init__(self, app: App, path: Path, marks: list[Mark], assignment: str | None = None) -> None:
        super().__init__(app)
        self.path, self.marks, self._assignment = path.absolute(), marks, assignment
        self._pages = Pages(ROWS, lambda: self.marks)
        self._groups = set(marks[0].report.groups)

    def _toggle(self, group: Group) -> None:
        if chosen := self._groups ^ {group}:
            self._groups = chosen

    def _check_again(self) -> None:
        _mark(self.app, self.path, self._assignment, [group for group in Group if group in self._groups])

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self._pages.turn(-notches)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        app = self.app
        area = centred(canvas.content, 860, (ROWS + 1) * ROW_HEIGHT + GAP)
        top = Rect(area.topleft, (area.width, ROW_HEIGHT))
        toggles = [
            Card(group, partial(self._toggle, group), partial(_group_face, group, group in self._groups))
            for group in Group
        ]
        rects = cells(Rect(area.left, top.bottom + GAP, area.width, ROWS * ROW_HEIGHT), 1, ROWS, gap=4)
        rows: list[Widget] = [
            Card(f"pupil {index}", partial(self._open, mark), partial(_row_face, mark), rect=rect)
            for index, (mark, rect) in enumerate(zip(self._pages.shown(), rects, strict=False))
        ]
        save = Button("save", _("Save as CSV"), lambda: app.open(SaveMarks(app, self.path, self.marks)))
        turns = self._pages.buttons({"earlier": "←", "later": "→"})
        again = Button("again", _("Check again"), self._check_again)
        footer = self.footer(canvas, self.back_button(), *turns, again, save)
        return rows + footer + arranged(toggles, top, len(Group), gap=4)

    def _open(self, mark: Mark) -> None:
        self.app.open(PupilReport(self.app, mark))

    def status(self) -> str:
        if self._groups != set(self.marks[0].report.groups):
            return _("Check again to count only the groups that are ticked.")
        page, pages = self._pages.number + 1, self._pages.count
        return _("Page {page} of {pages}").format(page=page, pages=pages) if pages > 1 else ""

    def paint(self, canvas: Canvas) -> None:
        passed = sum(mark.report.passed for mark in self.marks)
        score = _("{passed} of {total} passed").format(passed=passed, total=len(self.marks))
        self.heading(canvas, _title(canvas, self.path.name), score)


def _title(canvas: Canvas, name: str) -> str:
    return canvas.shortened(printable(name), canvas.content.width * 0.6, HEADING, bold=True)


def _group_face(group: Group, counts: bool, canvas: Canvas, rect: Rect) -> None:
    theme = canvas.theme
    canvas.panel(Rect(rect.left + 10, rect.centery - 9, 18, 18), theme.background, theme.line)
    if counts:
        canvas.stamp(shapes.tick(canvas.px(14), theme.accent), (rect.left + 19, rect.centery))
    colour = theme.text if counts else theme.muted
    canvas.text(_(GROUP_NAMES[group]), (rect.left + 34, rect.centery), SMALL, colour, width=rect.width - 40)


def _row_face(mark: Mark, canvas: Canvas, rect: Rect) -> None:
    theme, report, y = canvas.theme, mark.report, rect.centery
    sign, colour = (shapes.tick, theme.route) if report.passed else (shapes.cross, theme.warning)
    if not report.fits_no_style:
        canvas.stamp(sign(canvas.px(16), colour), (rect.left + 22, y))
    name = canvas.shortened(printable(mark.pupil or mark.name), rect.width / 2 - 90, bold=True)
    canvas.text(name, (rect.left + 44, y), bold=True)
    score = "-" if report.fits_no_style else f"{mark.total}/{report.maze_count}"
    canvas.text(score, (rect.centerx + 30, y), anchor="midright", bold=True)
    left = rect.centerx + 56
    words = _(", ").join(filter(None, [cause_name(report), *remarks(report)]))
    canvas.text(words, (left, y), colour=theme.muted, width=rect.right - GAP - left)


class PupilReport(Scene):
    def __init__(self, app: App, mark: Mark) -> None:
        super().__init__(app)
        self.mark = mark
        self._view = None if mark.report.cause is Cause.MISSING else ReportView(mark.report)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        app, report, buttons = self.app, self.mark.report, [self.back_button()]
        if report.input:
            buttons.append(
                Button("input", _("Input and prints"), lambda: app.open(WhatHappened(app, report)))
            )
        return self.footer(canvas, *buttons)

    def status(self) -> str:
        if not self.mark.others:
            return ""
        return _("The best of {n} programs is shown.").format(n=1 + len(self.mark.others))

    def paint(self, canvas: Canvas) -> None:
        area, mark = canvas.content, self.mark
        self.heading(canvas, _title(canvas, mark.pupil or mark.name))
        if self._view:
            file = canvas.shortened(printable(Path(mark.name).name), area.width * 0.35, SMALL)
            canvas.text(file, (area.right, HEADER / 2 + 4), SMALL, canvas.theme.muted, anchor="midright")
            self._view.draw(canvas, area)
        else:
            canvas.paragraph(printable(explain(mark.report.advice))[:400], centred(area, 560, 100))


class SaveMarks(Browser):
    def __init__(self, app: App, path: Path, marks: list[Mark]) -> None:
        super().__init__(app, self._ask, printable(path.stem) + ".csv")
        self._marks = marks
        self.go_to(path.parent)

    def title(self) -> tuple[str, str]:
        return _("Save as CSV"), _("Save")

    def listed(self) -> list[tuple[bool, str]]:
        return [entry for entry in self.entries if not entry[0] or entry[1].lower().endswith(".csv")]

    def choose_typed(self, path: Path) -> None:
        self._ask(path if path.suffix.lower() == ".csv" else Path(f"{path}.csv"))

    def _ask(self, path: Path) -> None:
        if not os.path.lexists(path):
            self._save(path)
            return
        text = _("{name} is there already. What is in it now would be lost.")
        choices = {_("Replace"): partial(self._save, path)}
        self.app.open(
            Dialog(self.app, _("Replace the file?"), text.format(name=printable(path.name)), choices)
        )

    def _save(self, path: Path) -> None:
        try:
            write_atomically(path, as_csv(self._marks))
        except MeiroError as error:
            report_error(self.app, _("The marks can't be saved"), error)
        else:
            self.app.back()
            self.app.tell(_("Saved as {name}").format(name=printable(path.name)[-MAX_NAME_LENGTH:]))
