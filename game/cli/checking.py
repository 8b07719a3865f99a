"""The command that checks learners' programs."""

import csv
import io
import json
import os
import shlex
import shutil
import threading
import unicodedata
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from game.classroom.advice import GROUP_NAMES, answer_text
from game.classroom.answers import Error
from game.classroom.checking import Report, check, check_readable
from game.classroom.mazes import groups
from game.classroom.starter import write_starter
from game.cli.exits import CHECK_FAILED, SUCCESS
from game.cli.progress import progress_bar
from game.cli.terminal import print_table
from game.core.errors import MeiroError
from game.core.progress import Stage
from game.formats.export.files import write_atomically
from game.i18n.phrases import printable
from game.i18n.translations import _, explain

MAX_AT_ONCE = 4  # Each may take a gigabyte.
PLACEHOLDER = "{}"


class Entry(NamedTuple):
    name: str
    path: Path
    command: list[str]  # empty for a Python file


def run(arguments: Namespace) -> int:
    if arguments.starter is not None:
        if arguments.programs or arguments.json or (arguments.csv, arguments.command) != (None, None):
            raise MeiroError("--starter goes by itself")
        write_starter(Path(arguments.starter), _)
        print(_("Wrote {name}. Fill in solve, and then check it.").format(name=printable(arguments.starter)))
        return SUCCESS
    entries = _entries(arguments.programs, arguments.command)
    if arguments.csv is not None:
        _check_csv_name(Path(arguments.csv), entries)
    results = list(zip((entry.name for entry in entries), _check_all(entries), strict=True))
    try:
        if arguments.json:
            print(json.dumps([_as_json(*result) for result in results]))
        else:
            _print_results(results)
    finally:  # The list is written even if the reader of the output has gone, as after `| head`.
        if arguments.csv is not None:
            write_atomically(Path(arguments.csv), _as_csv(results))
    return SUCCESS if all(report.passed for _name, report in results) else CHECK_FAILED


def _entries(names: list[str], command: str | None) -> list[Entry]:
    words = [] if command is None else _words(command)
    if not names:
        if command is None or PLACEHOLDER in command:
            raise MeiroError("name a program to check, or a folder of them")
        return [Entry(command, Path(words[0]), _runnable(words))]
    paths = list(dict.fromkeys(path for name in names for path in _programs(Path(name), bool(words))))
    return [Entry(str(path), path, _command_for(path, words) if words else []) for path in paths]


def _programs(path: Path, any_language: bool) -> list[Path]:
    def wanted(file: Path) -> bool:
        return any_language or file.suffix.lower() in (".py", ".pyw")

    try:
        found = [path]
        if path.is_dir():
            files = (file for file in path.iterdir() if file.is_file() and not file.name.startswith("."))
            if not (found := sorted(filter(wanted, files))):
                raise MeiroError("{name} has no programs in it", name=path)
        for file in found:
            if not (any_language and file.is_file()):
                check_readable(file)
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=path, cause=error.strerror) from None
    if not wanted(found[0]):
        raise MeiroError("{name} is not a .py file: for another language, use --run", name=path)
    return found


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


def _command_for(path: Path, words: list[str]) -> list[str]:
    file = str(path.absolute())
    if file not in words and not any(PLACEHOLDER in word for word in words):
        words = [*words, PLACEHOLDER]
    return _runnable([word.replace(PLACEHOLDER, file) for word in words])


def _runnable(words: list[str]) -> list[str]:
    if not shutil.which(words[0]):
        raise MeiroError("{name} is not a command that can be run", name=words[0])
    return words


def _check_csv_name(out: Path, entries: list[Entry]) -> None:
    if out.suffix.lower() == ".py" or os.path.realpath(out) in (os.path.realpath(e.path) for e in entries):
        raise MeiroError("{name} is a program: choose another name for the class list", name=out)
    if not os.access(out.parent, os.W_OK):
        raise MeiroError("{name} is not a folder that can be written to", name=out.parent)


def _check_all(entries: list[Entry]) -> list[Report]:
    shares, stop = [0.0] * len(entries), threading.Event()

    def check_one(index: int) -> Report:
        def note(stage: Stage, share: float) -> None:
            shares[index] = share

        entry = entries[index]
        report = check(entry.path, progress=note, cancelled=stop.is_set, command=entry.command)
        shares[index] = 1
        return report

    with progress_bar() as show, ThreadPoolExecutor(min(MAX_AT_ONCE, os.cpu_count() or 1)) as pool:
        try:
            futures = [pool.submit(check_one, index) for index in range(len(entries))]
            while wait(futures, timeout=0.1).not_done:
                show(Stage.CHECKING, sum(shares) / len(shares))
        finally:
            stop.set()
    return [future.result() for future in futures]


def _print_results(results: list[tuple[str, Report]]) -> None:
    if len(results) == 1:
        _print_report(*results[0])
    else:
        for name, report in results:
            if not report.passed:
                _print_report(name, report)
                print()
        rows = [
            [
                printable(name),
                *(f"{passed}/{total}" for passed, total in report.groups.values()),
                _verdict(report),
            ]
            for name, report in results
        ]
        print_table([[_("Program"), *map(_, GROUP_NAMES.values()), _("Verdict")], *rows])
        passed = sum(report.passed for _name, report in results)
        print("\n" + _("{passed} of {total} programs passed.").format(passed=passed, total=len(results)))


def _verdict(report: Report) -> str:
    return _("passed") if report.passed else _("not yet ({cause})").format(cause=report.cause)


def _print_report(name: str, report: Report) -> None:
    print(f"{printable(name)}: {_verdict(report)}")
    if report.style:
        print_table(
            [["", _(GROUP_NAMES[group]), f"{n}/{total}"] for group, (n, total) in report.groups.items()]
        )
    if not (report.maze and report.answer):
        return
    print(f"\n  {explain(report.advice)}")
    if report.error:
        print("", *(f"    {printable(line)}" for line in _error_lines(report.error)), sep="\n")
    if report.style:
        print("", *(f"    {row}" for row in str(report.maze).split()), "", sep="\n")
        right = _("no route") if report.expected is None else str(report.expected)
        given = printable(explain(answer_text(report.answer)))
        print_table([["", _("Right answer"), right], ["", _("Its answer"), given]])


def _error_lines(error: Error) -> list[str]:
    if error.line is None:
        return [error.text]
    place = _("{file}, line {line}: {source}").format(file=error.file, line=error.line, source=error.source)
    return [place, error.text]


def _as_json(name: str, report: Report) -> dict[str, object]:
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


def _as_csv(results: list[tuple[str, Report]]) -> bytes:
    """A score is a number, because Excel reads 3/4 as a date. The BOM tells it that the text is UTF-8."""
    scores = [f"{_(GROUP_NAMES[group])} (/{len(mazes)})" for group, mazes in groups().items()]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([_("Program"), _("Verdict"), *scores, _("Cause"), _("Advice"), _("Error")])
    for name, report in results:
        error = "  ".join(_error_lines(report.error)) if report.error else ""
        verdict = _("passed") if report.passed else _("not yet")
        words = map(_as_text, (report.cause or "", explain(report.advice), error))
        writer.writerow(
            [_as_text(name), verdict, *(score.passed for score in report.groups.values()), *words]
        )
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a cell as a formula, with full-width signs too."""
    cell = printable(cell)
    return "'" + cell if unicodedata.normalize("NFKC", cell).lstrip().startswith(tuple("=+-@")) else cell
