"""Exactly what a program was given and what it printed, or what each style would give it."""

from collections.abc import Sequence

from pygame import Rect

from game.classroom.checking import Report
from game.classroom.styles import TASKS, examples
from game.i18n.phrases import printable
from game.i18n.translations import _
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.scene import Scene
from game.ui.theme import GAP, SMALL
from game.ui.widgets import Button, Widget, cells

LINE, TITLE = 20, 30


class WhatHappened(Scene):
    def __init__(self, app: App, report: Report) -> None:
        super().__init__(app)
        self.report = report

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        given = self.report.input or ""
        copy = Button("copy", _("Copy the input"), lambda: self.app.copy(given, _("The input is copied.")))
        return self.footer(canvas, self.back_button(), copy)

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Input and prints"))
        draw_input_and_prints(canvas, canvas.content, self.report)


def draw_input_and_prints(canvas: Canvas, area: Rect, report: Report) -> None:
    is_called = report.style and TASKS[report.style].is_called
    title = _("It was called with:") if is_called else _("Its input was:")
    left, right = cells(area, 2, 1, 8) if report.printed else (area, area)
    _draw_lines(canvas, left, title, (report.input or "").splitlines())
    if report.printed:
        lines = report.printed.split("\n")[-_room(right) :]
        _draw_lines(canvas, right, _("It last printed:"), lines)


def draw_styles(canvas: Canvas, area: Rect) -> None:
    shown = examples()
    rows = cells(area, 1, len(shown), 6)
    for (style, example), row in zip(shown.items(), rows, strict=True):
        canvas.panel(row, edge=canvas.theme.line)
        left, width = row.left + GAP, row.width - 2 * GAP
        words = f"{style}: {_(TASKS[style].description)}"
        canvas.text(words, (left, row.centery - LINE / 2), SMALL, bold=True, width=width)
        text = example.replace("\n", "") if TASKS[style].is_called else "  /  ".join(example.splitlines())
        canvas.text(text, (left, row.centery + LINE / 2), SMALL, canvas.theme.muted, width=width)


def height_needed(report: Report) -> int:
    lines = max(len((text or "").splitlines()) for text in (report.input, report.printed))
    return TITLE + LINE * lines + 8


def is_narrow_enough(canvas: Canvas, width: int, report: Report) -> bool:
    room = (width // 2 - 4 if report.printed else width) - 2 * GAP
    return all(canvas.measure(line, SMALL) <= room for line in (report.input or "").splitlines())


def _room(area: Rect) -> int:
    return max(1, (area.height - TITLE - 8) // LINE)


def _draw_lines(canvas: Canvas, area: Rect, title: str, lines: list[str]) -> None:
    canvas.panel(area, edge=canvas.theme.line)
    left, width = area.left + GAP, area.width - 2 * GAP
    canvas.text(title, (left, area.top + 16), SMALL, canvas.theme.muted, width=width)
    if len(lines) > _room(area):
        lines = [*lines[: _room(area) - 1], "…"]
    for number, line in enumerate(lines):
        text = canvas.shortened(printable(line), width, SMALL)
        canvas.text(text, (left, area.top + TITLE + LINE * (number + 0.5)), SMALL)
