"""The report on one program, for the terminal and as JSON."""

from dataclasses import asdict

from game.classroom.advice import GROUP_NAMES, answer_text
from game.classroom.answers import Error
from game.classroom.checking import Report
from game.cli.terminal import print_table
from game.i18n.phrases import printable
from game.i18n.translations import _, explain


def verdict(report: Report) -> str:
    return _("passed") if report.passed else _("not yet ({cause})").format(cause=report.cause)


def print_report(name: str, report: Report) -> None:
    print(f"{printable(name)}: {verdict(report)}")
    if report.style:
        print_table(
            [["", _(GROUP_NAMES[group]), f"{n}/{total}"] for group, (n, total) in report.groups.items()]
        )
    if not (report.maze and report.answer):
        return
    print(f"\n  {explain(report.advice)}")
    if report.error:
        print("", *(f"    {printable(line)}" for line in error_lines(report.error)), sep="\n")
    if report.style:
        print("", *(f"    {row}" for row in str(report.maze).split()), "", sep="\n")
        right = _("no route") if report.expected is None else str(report.expected)
        given = printable(explain(answer_text(report.answer)))
        print_table([["", _("Right answer"), right], ["", _("Its answer"), given]])


def error_lines(error: Error) -> list[str]:
    if error.line is None:
        return [error.text]
    place = _("{file}, line {line}: {source}").format(file=error.file, line=error.line, source=error.source)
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
    }
