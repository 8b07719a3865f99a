"""A page for each pupil, to hand back. It needs no other file, and tells nothing of any other pupil."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from game.classroom.advice import (
    BASICS_PASSED,
    GROUP_NAMES,
    answer_text,
    error_lines,
    input_heading,
    style_line,
)
from game.classroom.answers import TASKS, examples
from game.classroom.checking import Report
from game.classroom.marking import Mark, cause_name
from game.formats.export.writing import Picture
from game.i18n.phrases import printable
from game.i18n.translations import _, explain, language

MAX_NAME_LENGTH = 60
NOT_IN_A_FILE_NAME = re.compile(r'(?i)[\\/:*?"<>|]|^[. ]|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))')
PAGE = """<!DOCTYPE html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ font: 17px/1.6 system-ui, sans-serif; max-width: 40em; margin: 2em auto; padding: 0 1em; }}
h1 {{ margin-bottom: 0; overflow-wrap: anywhere; }}
h2 {{ color: {colour}; margin-top: 0.2em; }}
h3 {{ font-size: 1em; margin-bottom: 0.3em; }}
table {{ border-collapse: collapse; margin: 1em 0; }}
td {{ border-bottom: 1px solid #ddd; padding: 0.2em 2em 0.2em 0; }}
pre {{ background: #f3f3f3; padding: 0.8em; overflow-x: auto; margin-top: 0; }}
svg {{ max-width: 100%; height: auto; }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def pages(marks: Sequence[Mark]) -> dict[str, bytes]:
    """By the name of each file."""
    found: dict[str, bytes] = {}
    for mark in marks:
        title = printable(mark.pupil or Path(mark.name).name)
        stem = NOT_IN_A_FILE_NAME.sub("_", title)[:MAX_NAME_LENGTH]
        name, number = f"{stem}.html", 1
        while name.casefold() in map(str.casefold, found):  # Some disks ignore case.
            number += 1
            name = f"{stem} ({number}).html"
        colour = "#1b7a43" if mark.report.passed else "#a8480b"
        body = "\n".join(_body(mark))
        found[name] = PAGE.format(language=language(), title=escape(title), colour=colour, body=body).encode()
    return found


def _element(tag: str, text: str) -> str:
    lines = "\n".join(map(printable, text.split("\n")))
    return f"<{tag}>{escape(lines)}</{tag}>"


def _table(rows: dict[str, str]) -> str:
    cells = (_element("td", name) + _element("td", value) for name, value in rows.items())
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def _body(mark: Mark) -> Iterator[str]:
    report = mark.report
    yield _element("h2", cause_name(report) or _("Right on all {n} mazes!").format(n=report.maze_count))
    if report.has_only_challenges_left:
        yield _element("p", _(BASICS_PASSED))
    if report.style:
        yield _element("p", f"{Path(mark.name).name} · {style_line(report.style, report.call)}")
        yield _table({_(GROUP_NAMES[group]): f"{n}/{of}" for group, (n, of) in report.groups.items()})
    for note in report.notes:
        yield _element("p", _("Note: {note}").format(note=explain(note)))
    if report.advice:
        yield _element("p", explain(report.advice))
    if report.error:
        yield _element("pre", "\n".join(error_lines(report.error)))
    if report.fits_no_style:
        yield _element("p", _("This is what each style would give it for one maze:"))
        for style, example in examples().items():
            yield _element("h3", f"{style}: {_(TASKS[style].description)}") + _element("pre", example)
    yield from _failure(report)


def _failure(report: Report) -> Iterator[str]:
    if not (report.style and report.maze and report.answer and report.input):
        return
    yield Picture(report.maze)._repr_svg_()
    right = _("no route") if report.expected is None else str(report.expected)
    yield _table(
        {_("Right answer"): right, _("Its answer"): explain(answer_text(report.answer, report.extra))}
    )
    yield _element("h3", input_heading(report.style))
    yield _element("pre", report.input)
    if report.printed:
        yield _element("h3", _("The last lines that it printed:")) + _element("pre", report.printed)
