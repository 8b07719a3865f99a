"""`meiro.check`, whose report is the terminal's, with a picture of the maze for a notebook."""

import html
import io
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass

from game.classroom import checking
from game.classroom.live_function import as_program
from game.classroom.mazes import groups_named
from game.cli.check_report import print_report
from game.formats.export.notebook import Picture
from game.i18n.translations import language, set_language


@dataclass(frozen=True, repr=False)
class Checked:
    """What a check found. Outside a notebook it prints as text."""

    passed: bool
    cause: str | None
    text: str
    picture: Picture | None  # the maze that it got wrong

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        svg = self.picture._repr_svg_() if self.picture else ""
        return f'<div><pre style="white-space: pre-wrap">{html.escape(self.text)}</pre>{svg}</div>'


def check_function(function: Callable[..., object], groups: str | None, lang: str | None) -> Checked:
    chosen = groups_named(groups)
    with as_program(function) as path:
        report = checking.check(path, groups=chosen)
    before = language()
    set_language(lang or "")
    try:
        with redirect_stdout(io.StringIO()) as text:
            print_report(getattr(function, "__name__", "solve"), report)
    finally:
        set_language(before)
    picture = Picture(report.maze) if report.maze and report.style else None
    cause = report.cause.value if report.cause else None
    return Checked(report.passed, cause, text.getvalue().rstrip(), picture)
