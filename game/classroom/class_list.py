"""A class's marks as a file for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Sequence

from game.classroom.advice import GROUP_NAMES
from game.classroom.checking import Report
from game.classroom.marking import Mark
from game.core.messages import N_
from game.i18n.phrases import printable
from game.i18n.translations import _, explain

CAUSE_NAMES = {
    "stack": N_("Not the shortest route"),
    "off-by-one": N_("Always one out"),
    "swapped": N_("Rows and columns mixed up"),
    "diagonal": N_("Takes diagonal steps"),
    "wraps": N_("Wrong without an outer wall"),
    "no-route": N_("Wrong when there is no route"),
    "stale": N_("Right only the first time"),
    "bad-route": N_("Its route can't be walked"),
    "slow": N_("Too slow, or never ends"),
    "crash": N_("Stops with an error"),
    "from-one": N_("Coordinates count from 1"),
    "walls": N_("Walks through walls"),
    "shared-rows": N_("Its table shares one row"),
    "counts-tiles": N_("Counts the tiles taken"),
    "fixed-start": N_("Does not begin at S"),
    "size": N_("Wrong above some size"),
    "not-begun": N_("Not begun"),
    "missing": N_("Not handed in"),
    "other": N_("Cause not known"),
}


def cause_name(report: Report) -> str:
    return _(CAUSE_NAMES[report.cause]) if report.cause else ""


def as_csv(marks: Sequence[Mark]) -> bytes:
    """A score is a number, because Excel reads 3/4 as a date. The BOM tells it that the text is UTF-8."""
    checked = [mark for mark in marks if mark.report.style] or marks
    totals = {group: score.total for group, score in checked[0].report.groups.items()}
    scores = [f"{_(GROUP_NAMES[group])} (/{total})" for group, total in totals.items()]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    # A new column goes last, so that a teacher's formulas still find the others.
    headings = [_("Program"), _("Verdict"), *scores, _("Cause"), _("Advice"), _("Error")]
    writer.writerow([*headings, _("Pupil"), f"{_('Total')} (/{sum(totals.values())})", _("Cause in words")])
    for mark in marks:
        report = mark.report
        row = [mark.name, _("passed") if report.passed else _("not yet")]
        words = [report.cause or "", explain(report.advice), _error(report), mark.pupil or ""]
        passed = [report.groups[group].passed for group in totals]
        writer.writerow([*map(_as_text, row), *passed, *map(_as_text, words), mark.total, cause_name(report)])
    return text.getvalue().encode("utf-8-sig")


def _error(report: Report) -> str:
    if not (error := report.error):
        return ""
    if error.line is None:
        return error.text
    place = _("{file}, line {line}: {source}").format(file=error.file, line=error.line, source=error.source)
    return f"{place}  {error.text}"


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a cell as a formula, with full-width signs too."""
    cell = printable(cell)
    return "'" + cell if unicodedata.normalize("NFKC", cell).lstrip().startswith(tuple("=+-@")) else cell
