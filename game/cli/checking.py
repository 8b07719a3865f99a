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
from pathlib import Path
from typing import NamedTuple

from game.classroom.advice import GROUP_NAMES
from game.classroom.checking import Report, check, check_readable
from game.classroom.mazes import Group, groups_named
from game.classroom.starter import write_starter
from game.classroom.styles import Style, style_named
from game.cli.check_report import as_json, error_lines, print_report, verdict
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
    style, groups = (
        style_named(arguments.style, arguments.command is not None),
        groups_named(arguments.groups),
    )
    entries = _entries(arguments.programs, arguments.command)
    if arguments.csv is not None:
        _check_csv_name(Path(arguments.csv), entries)
    results = list(zip((entry.name for entry in entries), _check_all(entries, style, groups), strict=True))
    try:
        if arguments.json:
            print(json.dumps([as_json(*result) for result in results]))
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


def _check_all(entries: list[Entry], style: Style | None, groups: tuple[Group, ...]) -> list[Report]:
    shares, stop = [0.0] * len(entries), threading.Event()

    def check_one(index: int) -> Report:
        def note(stage: Stage, share: float) -> None:
            shares[index] = share

        entry = entries[index]
        report = check(
            entry.path,
            progress=note,
            cancelled=stop.is_set,
            command=entry.command,
            style=style,
            groups=groups,
        )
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
        print_report(*results[0])
    else:
        for name, report in results:
            if not report.passed:
                print_report(name, report)
                print()
        rows = [
            [
                printable(name),
                *(f"{passed}/{total}" for passed, total in report.groups.values()),
                verdict(report),
            ]
            for name, report in results
        ]
        print_table(
            [[_("Program"), *(_(GROUP_NAMES[group]) for group in results[0][1].groups), _("Verdict")], *rows]
        )
        passed = sum(report.passed for _name, report in results)
        print("\n" + _("{passed} of {total} programs passed.").format(passed=passed, total=len(results)))


def _as_csv(results: list[tuple[str, Report]]) -> bytes:
    """A score is a number, because Excel reads 3/4 as a date. The BOM tells it that the text is UTF-8."""
    scores = [f"{_(GROUP_NAMES[group])} (/{score.total})" for group, score in results[0][1].groups.items()]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([_("Program"), _("Verdict"), *scores, _("Cause"), _("Advice"), _("Error")])
    for name, report in results:
        error = "  ".join(error_lines(report.error)) if report.error else ""
        outcome = _("passed") if report.passed else _("not yet")
        words = map(_as_text, (report.cause or "", explain(report.advice), error))
        writer.writerow(
            [_as_text(name), outcome, *(score.passed for score in report.groups.values()), *words]
        )
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a cell as a formula, with full-width signs too."""
    cell = printable(cell)
    return "'" + cell if unicodedata.normalize("NFKC", cell).lstrip().startswith(tuple("=+-@")) else cell
