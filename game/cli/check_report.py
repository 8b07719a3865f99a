"""The report on one program, for the terminal and as JSON."""

from dataclasses import asdict

from game.classroom.advice import BASICS_PASSED, GROUP_NAMES, answer_text
from game.classroom.answers import Error
from game.classroom.checking import Report
from game.classroom.mazes import Group
from game.classroom.styles import TASKS, examples
from game.cli.terminal import print_table
from game.i18n.phrases import printable
from game.i18n.translations import _, explain


def verdict(report: Report) -> str:
    return _("passed") if report.passed else _("not yet ({cause})").format(cause=report.cause)


def print_report(name: str, report: Report) -> None:
    if report.has_only_challenges_left:
        print(f"{printable(name)}: {_(BASICS_PASSED)}")
    else:
        print(f"{printable(name)}: {verdict(report)}")
    if report.style:
        description = _(TASKS[report.style].description)
        print("  " + _("Style: {style} ({description})").format(style=report.style, description=description))
        _print_groups(report)
    for note in report.notes:
        print("\n  " + _("Note: {note}").format(note=explain(note)))
    if report.advice:
        print(f"\n  {explain(report.advice)}")
    if report.error:
        print()
        _print_indented(error_lines(report.error))
    if report.fits_no_style:
        _print_styles()
    elif report.style:
        _print_failure(report)
    if report.printed:
        print("\n  " + _("The last lines that it printed:"))
        _print_indented(report.printed.split("\n"))


def _print_groups(report: Report) -> None:
    rows = {group: ["", _(GROUP_NAMES[group]), f"{n}/{total}"] for group, (n, total) in report.groups.items()}
    if report.has_only_challenges_left:
        print_table([rows.pop(Group.WALLED)])
        print("\n  " + _("Further challenges: {verdict}").format(verdict=verdict(report)))
    print_table(list(rows.values()))


def _print_failure(report: Report) -> None:
    if not (report.style and report.maze and report.answer and report.input):
        return
    print()
    _print_indented(str(report.maze).split())
    print()
    right = _("no route") if report.expected is None else str(report.expected)
    given = printable(explain(answer_text(report.answer, report.extra)))
    print_table([["", _("Right answer"), right], ["", _("Its answer"), given]])
    print("\n  " + (_("It was called with:") if TASKS[report.style].is_called else _("Its input was:")))
    # It is not indented, so that it can be pasted as it is.
    print(report.input.rstrip())


def _print_styles() -> None:
    print("\n  " + _("This is what each style would give it for one maze:"))
    for style, example in examples().items():
        print(f"\n  {style}: {_(TASKS[style].description)}")
        _print_indented(example.splitlines())
    print("\n  " + _("For a file to begin from, run: meiro check --starter mine.py"))


def _print_indented(lines: list[str]) -> None:
    for line in lines:
        print(f"    {printable(line)}")


def error_lines(error: Error) -> list[str]:
    if error.line is None:
        return [error.text]
    place = _("{file}, line {line}: {source}").format(
        file=error.file, line=error.line, source=error.marked_source
    )
    return [place, error.text]


def as_json(name: str, report: Report) -> dict[str, object]:
    return {
        "file": name,
        "passed": report.passed,
        "style": report.style,
        "groups": {group: score._asdict() for group, score in report.groups.items()},
        "cause": report.cause,
        "message": str(report.advice) if report.advice else None,
        "maze": str(report.maze).split() if report.maze else None,
        "expected": report.expected,
        "got": report.got,
        "error": asdict(report.error) if report.error else None,
        "input": report.input,
        "printed": report.printed,
        "notes": [str(note) for note in report.notes],
    }
