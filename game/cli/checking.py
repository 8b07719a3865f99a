"""`meiro check`, and `meiro.check` in a notebook."""

import html
import io
import json
import os
import shlex
import shutil
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from game.classroom import feedback
from game.classroom.advice import (
    BASICS_PASSED,
    GROUP_NAMES,
    answer_text,
    error_lines,
    input_heading,
    style_line,
)
from game.classroom.answers import TASKS, examples, style_named
from game.classroom.checking import Report
from game.classroom.diagnosis import Cause
from game.classroom.hand_ins import File, Finder, HandIn
from game.classroom.live_function import check_live
from game.classroom.marking import Mark, as_csv, mark_all, remarks
from game.classroom.mazes import Group, groups_named
from game.classroom.notebooks import code_in, is_python
from game.classroom.starter import write_starter
from game.cli.exits import CHECK_FAILED, SUCCESS
from game.cli.exporting import write_file
from game.cli.terminal import print_table, progress_bar
from game.core.messages import MeiroError
from game.formats.archives import is_zip
from game.formats.export.writing import Picture
from game.i18n.phrases import printable
from game.i18n.translations import _, explain, language, set_language

# The report on one program, for the terminal and as JSON.


def verdict(report: Report) -> str:
    return _("passed") if report.passed else _("not yet ({cause})").format(cause=report.cause)


def print_report(name: str, report: Report, shows_styles: bool = True) -> None:
    if report.has_only_challenges_left:
        print(f"{printable(name)}: {_(BASICS_PASSED)}")
    else:
        print(f"{printable(name)}: {verdict(report)}")
    if report.style:
        print("  " + printable(style_line(report.style, report.call)))
        _print_groups(report)
    for note in report.notes:
        print("\n  " + _("Note: {note}").format(note=printable(explain(note))))
    if report.advice:
        print(f"\n  {explain(report.advice)}")
    if report.error:
        print()
        _print_indented(error_lines(report.error))
    if report.fits_no_style and shows_styles:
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
    print("\n  " + input_heading(report.style))
    # It is not indented, so that it can be pasted as it is.
    print(report.input.rstrip())


def _print_styles() -> None:
    print("\n  " + _("This is what each style would give it for one maze:"))
    for style, example in examples().items():
        print(f"\n  {style}: {_(TASKS[style].description)}")
        _print_indented(example.splitlines())
    print("\n  " + _("If it is meant for one of these, name that with --style to see where it goes wrong."))
    print("  " + _("For a file to begin from, run: meiro check --starter mine.py"))


def _print_indented(lines: list[str]) -> None:
    for line in lines:
        print(f"    {printable(line)}")


def as_json(name: str, report: Report) -> dict[str, object]:
    return {
        "file": name,
        "passed": report.passed,
        "style": report.style,
        "function": report.call.partition("(")[0] if report.call else None,
        "groups": {}
        if report.fits_no_style
        else {name: each._asdict() for name, each in report.groups.items()},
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


# The command that checks learners' programs.


PLACEHOLDER = "{}"


def run(arguments: Namespace) -> int:
    if arguments.starter is not None:
        return _write_starter(arguments)
    if arguments.blanks:
        raise MeiroError("--blanks needs --starter")
    with closing(Finder(arguments.command is not None, arguments.assignment)) as finder:
        marks = _marks(arguments, finder)
    try:
        if arguments.json:
            print(json.dumps([_as_json(mark) for mark in marks]))
        else:
            _print_marks(marks)
    finally:  # They are written even if the reader of the output has gone, as after `| head`.
        if arguments.csv is not None:
            write_file(Path(arguments.csv), as_csv(marks))
        if arguments.feedback is not None:
            for name, page in feedback.pages(marks).items():
                write_file(Path(arguments.feedback, name), page)
    if finder.passed_over:
        print(_("These were not checked:"), file=sys.stderr)
        for name in finder.passed_over:
            print(f"  {printable(name)}", file=sys.stderr)
    return SUCCESS if all(mark.report.passed for mark in marks) else CHECK_FAILED


def _write_starter(arguments: Namespace) -> int:
    others = {arguments.csv, arguments.command, arguments.feedback, arguments.assignment}
    if arguments.programs or arguments.json or others != {None}:
        raise MeiroError("--starter goes by itself")
    write_starter(Path(arguments.starter), _, arguments.blanks)
    print(_("Wrote {name}. Fill in solve, and then check it.").format(name=printable(arguments.starter)))
    return SUCCESS


def _marks(arguments: Namespace, finder: Finder) -> list[Mark]:
    command = arguments.command
    style, groups = style_named(arguments.style, command is not None), groups_named(arguments.groups)
    words = [] if command is None else _words(command)
    command_for = partial(_command_for, words) if words else None
    if arguments.programs:
        found = [each for name in arguments.programs for each in _hand_ins(Path(name), finder, bool(words))]
        hand_ins = list({hand_in.name: hand_in for hand_in in found}.values())
    elif command is None or PLACEHOLDER in command:
        raise MeiroError("name a program to check, or a folder of them")
    else:
        files = [word for word in words[1:] if os.path.isfile(word)]  # noqa: PTH113 (it never raises)
        program = File(Path(files[-1] if files else words[0]), command)
        hand_ins = [HandIn(command, None, [program], None if files else {})]
        command_for = partial(_command_alone, words)
    if arguments.assignment is not None and not finder.has_assignments:
        raise MeiroError("--assignment is for a download from Teams, and this has no folders of assignments")
    if arguments.csv is not None:
        _check_csv_name(Path(arguments.csv))
    if arguments.feedback is not None:
        _make_folder(Path(arguments.feedback))
    with progress_bar() as show:
        confined = not arguments.unconfined
        return mark_all(
            hand_ins, show, command_for=command_for, style=style, groups=groups, confined=confined
        )


def _hand_ins(path: Path, finder: Finder, any_language: bool) -> list[HandIn]:
    try:
        if path.is_dir() or is_zip(path):
            if not (hand_ins := finder.find(path)):
                raise MeiroError("{name} has no programs in it", name=path)
            return hand_ins
        if not (any_language and path.is_file()):
            code_in(path)
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=path, cause=error.strerror) from None
    if not (any_language or is_python(path)):
        raise MeiroError("{name} is not a .py file: for another language, use --run", name=path)
    return [HandIn(str(path), None, [File(path, str(path))])]


def _words(command: str) -> list[str]:
    """The command's words. It runs in another folder, so the files that it names get their full paths."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError:
        words = []
    if not words:
        raise MeiroError("--run needs a command, with every quotation mark closed")
    program = shutil.which(words[0]) or words[0]
    return [str(Path(word).absolute()) if os.path.lexists(word) else word for word in (program, *words[1:])]


def _command_alone(words: list[str], program: File) -> list[str]:
    return _runnable(words)


def _command_for(words: list[str], program: File) -> list[str]:
    file = str(program.path.absolute())
    if file not in words and not any(PLACEHOLDER in word for word in words):
        words = [*words, PLACEHOLDER]
    return _runnable([word.replace(PLACEHOLDER, file) for word in words])


def _runnable(words: list[str]) -> list[str]:
    if not shutil.which(words[0]):
        raise MeiroError("{name} is not a command that can be run", name=words[0])
    return words


def _check_csv_name(out: Path) -> None:
    if Path(os.path.realpath(out)).suffix.lower() != ".csv" or out.suffix.lower() != ".csv":
        raise MeiroError("{name} does not end in .csv: choose another name for the class list", name=out)
    if not os.access(out.parent, os.W_OK):
        raise MeiroError("{name} is not a folder that can be written to", name=out.parent)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        raise MeiroError("{name} is not a folder that can be written to", name=folder) from None


def _as_json(mark: Mark) -> dict[str, object]:
    return as_json(mark.name, mark.report) | {"pupil": mark.pupil, "other_files": mark.others}


def _print_marks(marks: list[Mark]) -> None:
    if len(marks) == 1:
        _print_mark(marks[0])
        return
    first_unknown = next((mark for mark in marks if mark.report.fits_no_style), None)
    for mark in marks:
        if not mark.report.passed:
            _print_mark(mark, shows_styles=mark is first_unknown)
            print()
    by_pupil = all(mark.pupil for mark in marks) and len({mark.pupil for mark in marks}) == len(marks)
    groups = [_(GROUP_NAMES[group]) for group in marks[0].report.groups]
    rows = [[_("Pupil") if by_pupil else _("Program"), *groups, _("Verdict")]]
    for mark in marks:
        name = mark.pupil if mark.pupil and by_pupil else mark.name
        scores = [f"{passed}/{total}" for passed, total in mark.report.groups.values()]
        if mark.report.fits_no_style:
            scores = ["-"] * len(scores)
        rows.append([printable(name), *scores, _(", ").join([verdict(mark.report), *remarks(mark.report)])])
    print_table(rows)
    passed = sum(mark.report.passed for mark in marks)
    print("\n" + _("{passed} of {total} programs passed.").format(passed=passed, total=len(marks)))


def _print_mark(mark: Mark, shows_styles: bool = True) -> None:
    if mark.report.cause is Cause.MISSING:
        print(f"{printable(mark.name)}: {verdict(mark.report)}")
        print(f"\n  {printable(explain(mark.report.advice))}")
    else:
        print_report(mark.name, mark.report, shows_styles)
    if mark.others:
        print("\n  " + _("The best of {n} programs is shown.").format(n=1 + len(mark.others)))


# `meiro.check`, whose report is the terminal's, with a picture of the maze for a notebook.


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
    report = check_live(function, groups_named(groups))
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
