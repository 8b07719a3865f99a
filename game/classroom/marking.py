"""Checks a whole class, several programs at a time, and gives each hand-in one mark."""

import csv
import io
import os
import re
import threading
import unicodedata
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from typing import NamedTuple

from game.classroom.advice import BASICS_PASSED, GROUP_NAMES, PART_IS_UNREADABLE, USES_MEIRO, error_lines
from game.classroom.answers import Style
from game.classroom.checking import GroupScore, Report, check
from game.classroom.diagnosis import Cause
from game.classroom.hand_ins import File, HandIn
from game.classroom.mazes import Group
from game.classroom.mazes import groups as all_mazes
from game.classroom.notebooks import code_in
from game.core.messages import N_, MeiroError, Message, Progress, Stage
from game.i18n.phrases import printable
from game.i18n.translations import _, explain

MAX_AT_ONCE = 4  # Each may take a gigabyte.
MAX_PROGRAMS_EACH = 40
# The more of these a file has, the sooner it is tried.
SIGNS_OF_A_SEARCH = [
    re.compile(each) for each in (rb"def solve\(", rb"(?i)maze|grid|bfs", rb"deque|queue|pop\(")
]

CommandFor = Callable[[File], list[str]]


class Mark(NamedTuple):
    pupil: str | None
    name: str  # of the program that counted, or of the hand-in if it has none
    report: Report
    others: tuple[str, ...] = ()  # the pupil's programs that did not count
    identifier: str = ""

    @property
    def total(self) -> int:
        return sum(score.passed for score in self.report.groups.values())


class Candidate(NamedTuple):
    file: File
    command: list[str]  # empty for Python
    promise: int


def mark_all(
    hand_ins: Sequence[HandIn],
    progress: Progress,
    *,
    command_for: CommandFor | None = None,
    style: Style | None = None,
    groups: Sequence[Group] = tuple(Group),
    confined: bool = True,
) -> list[Mark]:
    """The best of a pupil's programs counts. `progress` can cancel, by raising."""
    candidates = [_candidates(hand_in, command_for) for hand_in in hand_ins]
    if not any(candidates):
        raise next(hand_in.problem for hand_in in hand_ins if hand_in.problem)
    shares, stop = [0.0] * len(hand_ins), threading.Event()

    def mark_one(index: int) -> Mark:
        hand_in, marks = hand_ins[index], list[Mark]()

        def note(stage: Stage, share: float) -> None:
            shares[index] = (len(marks) + share) / len(candidates[index])

        for file, command, _promise in candidates[index][:MAX_PROGRAMS_EACH]:
            report = check(
                file.path,
                progress=note,
                cancelled=stop.is_set,
                style=style,
                groups=groups,
                command=command,
                files=hand_in.files,
                is_confined=confined,
            )
            marks.append(Mark(hand_in.pupil, file.name, report))
            if report.passed:
                break
        shares[index] = 1
        if not marks:
            return Mark(
                hand_in.pupil, hand_in.name, _missing(hand_in.problem, groups), (), hand_in.identifier
            )
        best = max(marks, key=_merit)
        if hand_in.problem:
            told = Message(PART_IS_UNREADABLE, problem=hand_in.problem)
            best = best._replace(report=replace(best.report, notes=(*best.report.notes, told)))
        others = tuple(file.name for file in hand_in.programs if file.name != best.name)
        return best._replace(others=others, identifier=hand_in.identifier)

    with ThreadPoolExecutor(min(MAX_AT_ONCE, os.cpu_count() or 1)) as pool:
        try:
            futures = [pool.submit(mark_one, index) for index in range(len(hand_ins))]
            while wait(futures, timeout=0.1).not_done:
                progress(Stage.CHECKING, sum(shares) / len(shares))
        finally:
            stop.set()
    return [future.result() for future in futures]


def _candidates(hand_in: HandIn, command_for: CommandFor | None) -> list[Candidate]:
    """The programs that can be started. One that can't is that pupil's problem, and the class goes on."""
    found = []
    for file in hand_in.programs:
        try:
            python = b"" if command_for else code_in(file.path).python
            promise = sum(bool(sign.search(python)) for sign in SIGNS_OF_A_SEARCH)
            found.append(Candidate(file, command_for(file) if command_for else [], promise))
        except MeiroError as error:
            if hand_in.pupil is None:
                raise
            hand_in.problem = error
            if error.values.get("name") == file.path:  # A temporary path would tell the teacher nothing.
                hand_in.problem = MeiroError(error.template, **error.values | {"name": file.name})
    return sorted(found, key=lambda candidate: -candidate.promise)


def _merit(mark: Mark) -> tuple[bool, int, bool, bool, bool]:
    report = mark.report
    return (
        report.passed,
        mark.total,
        report.cause != "not-begun",
        bool(report.style),
        not report.fits_no_style,
    )


def _missing(problem: MeiroError | None, groups: Sequence[Group]) -> Report:
    advice = Message("No program was handed in.")
    if problem:
        advice = Message("What was handed in can't be opened: {problem}", problem=problem)
    scores = {group: GroupScore(0, len(all_mazes()[group])) for group in groups}
    return Report(None, scores, Cause.MISSING, advice)


# A class's marks as a file for a spreadsheet.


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
    "unknown-style": N_("Style not recognised"),
    "missing": N_("Not handed in"),
    "other": N_("Cause not known"),
}


def cause_name(report: Report) -> str:
    return _(CAUSE_NAMES[report.cause]) if report.cause else ""


def remarks(report: Report) -> list[str]:
    """What a teacher should know at a glance, besides the verdict."""
    found = [_("right on walled mazes")] if report.has_only_challenges_left else []
    if any(note.template == USES_MEIRO for note in report.notes):
        found.append(_("uses Meiro's own search"))
    if any(note.template == PART_IS_UNREADABLE for note in report.notes):
        found.append(_("a part can't be opened"))
    return found


def as_csv(marks: Sequence[Mark]) -> bytes:
    """A score is a number, because Excel reads 3/4 as a date. The BOM tells it that the text is UTF-8."""
    checked = [mark for mark in marks if mark.report.style] or marks
    totals = {group: score.total for group, score in checked[0].report.groups.items()}
    scores = [f"{_(GROUP_NAMES[group])} (/{total})" for group, total in totals.items()]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    # A new column goes last, so that a teacher's formulas still find the others.
    headings = [_("Program"), _("Verdict"), *scores, _("Cause"), _("Advice"), _("Error")]
    headings += [_("Pupil"), f"{_('Total')} (/{sum(totals.values())})", _("Cause in words")]
    has_identifiers = any(mark.identifier for mark in marks)
    writer.writerow([*headings, _("Identifier")] if has_identifiers else headings)
    for mark in marks:
        report = mark.report
        told = [_(BASICS_PASSED)] if report.has_only_challenges_left else []
        told += filter(None, map(explain, (*report.notes, report.advice)))
        words = [report.cause or "", " ".join(told), _error(report), mark.pupil or ""]
        passed: list[int | str] = [report.groups[group].passed for group in totals]
        total: int | str = mark.total
        if report.fits_no_style:
            passed, total = [""] * len(passed), ""
        row = [_as_text(mark.name), _("passed") if report.passed else _("not yet"), *passed]
        row += [*map(_as_text, words), total, cause_name(report)]
        writer.writerow([*row, mark.identifier] if has_identifiers else row)
    return text.getvalue().encode("utf-8-sig")


def _error(report: Report) -> str:
    return "  ".join(error_lines(report.error)) if report.error else ""


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a cell as a formula, with full-width signs too."""
    cell = printable(cell)
    return "'" + cell if unicodedata.normalize("NFKC", cell).lstrip().startswith(tuple("=+-@")) else cell
