"""Finds a program's style, by trying each on a few small mazes."""

import math
import re
from typing import NamedTuple

from game.classroom.answers import Kind, read_reply
from game.classroom.mazes import Group
from game.classroom.program import Program, Trial, mazes_for
from game.classroom.source import Source
from game.classroom.styles import Form, Style

SAMPLES = 8
READS_INPUT = re.compile(r"input|read|stdin|split|\bint\b")


class Fit(NamedTuple):
    form: Form
    trials: list[Trial]

    @property
    def right(self) -> int:
        return sum(trial.right for trial in self.trials)

    @property
    def score(self) -> int:
        """It is 0 unless the answers change with the maze, since a constant is sometimes right by chance."""
        answers = {(trial.answer.moves, trial.answer.tiles) for trial in self.trials} - {(None, ())}
        return self.right + len(answers) if len(answers) > 1 else 0

    @property
    def refuses_input(self) -> bool:
        errors = [trial.answer.error for trial in self.trials]
        return all(
            error and error.text.startswith(("ValueError", "EOFError")) and READS_INPUT.search(error.source)
            for error in errors
        )


class Misfit(NamedTuple):
    trial: Trial  # the one that shows it
    runs: bool  # Python can run the file, so another style might suit it


def find_style(program: Program, source: Source, forced: Style | None = None) -> Misfit | None:
    """Settle the program's form, unless it has none."""
    found = _forced_fit(program, source, forced) if forced else _best_fit(program, source)
    if isinstance(found, Misfit):
        return found
    program.settle(found.form)
    return None


def _best_fit(program: Program, source: Source) -> Fit | Misfit:
    if program.command:
        return _as_reader(program, source, _reading_forms(Style.COMMAND))
    loaded = _load(program)
    function = _fit(program, Form(Style.FUNCTION))
    if function.right == SAMPLES:
        return function
    if program.last_reply.get("compiled") is False:
        return Misfit(function.trials[0], runs=False)
    has_solve = loaded and function.trials[0].answer.kind is not Kind.NO_FUNCTION
    first = program.attempt(function.trials[0].maze, form=Form(Style.SCRIPT))
    if not _reads_input(program):
        if has_solve:
            return function
        if loaded and (ends := _as_ends(program, source)):
            return ends
        return Misfit(first if first.answer.error else function.trials[0], runs=loaded)
    reader = _as_reader(program, source, _reading_forms(Style.SCRIPT))
    if has_solve:
        if function.score > reader.score or (
            function.score == reader.score and _only_pauses(program, reader)
        ):
            return function
        return Misfit(first, runs=True) if reader.refuses_input else reader
    ends = None if reader.score else _as_ends(program, source)
    # A script's own search often takes three arguments, but expects the maze in its own symbols.
    if ends and (
        ends.right == SAMPLES or _only_pauses(program, reader) or (reader.refuses_input and ends.score)
    ):
        return ends
    return Misfit(first, runs=True) if reader.refuses_input else reader


def _forced_fit(program: Program, source: Source, style: Style) -> Fit | Misfit:
    if style is Style.ENDS:
        fit = _as_ends(program, source, forced=True) or _fit(program, Form(style))
    elif style is Style.FUNCTION:
        _load(program)
        fit = _fit(program, Form(style))
    else:
        forms = _reading_forms(Style.COMMAND if program.command else Style.SCRIPT)
        fit = _as_reader(program, source, [form for form in forms if form.style is style] or forms[:1])
    if program.last_reply.get("compiled") is False:
        return Misfit(fit.trials[0], runs=False)
    return Misfit(fit.trials[0], runs=True) if fit.trials[0].answer.kind is Kind.NO_FUNCTION else fit


def _fit(program: Program, form: Form) -> Fit:
    return Fit(form, program.attempt_each(mazes_for(form.style)[Group.WALLED][:SAMPLES], form=form))


def _fits(program: Program, forms: list[Form], enough: int) -> list[Fit]:
    """The forms that do best. It stops at one that is right on `enough` mazes."""
    fits = []
    for form in forms:
        fits.append(_fit(program, form))
        if fits[-1].right >= enough:
            return fits[-1:]
    return [fit for fit in fits if fit.score == max(each.score for each in fits)]


def _reading_forms(contest: Style) -> list[Form]:
    return [Form(contest), Form(Style.MARKED), Form(Style.DIGITS), Form(Style.DIGITS, separator=" ")]


def _as_reader(program: Program, source: Source, forms: list[Form]) -> Fit:
    """If its answers tell nothing, its style is the one whose symbols it uses, and where it gets furthest."""

    def likelihood(fit: Fit) -> tuple[bool, int, float]:
        symbols = 0
        if fit.form.style is Style.MARKED:
            symbols = 1 if source.mentions("SG") else -1
        elif fit.form.style is Style.DIGITS and source.mentions("#."):
            symbols = -1
        if fit.trials[-1].cut_short:
            return True, symbols, math.inf
        request = {"style": "lines", "input": fit.form.standard_input(fit.trials[-1].maze)}
        return not fit.refuses_input, symbols, program.runner.ask(request, patient=False).get("lines", 0)

    def answers_given(fit: Fit) -> int:
        return sum(trial.answer.kind is not Kind.ERROR for trial in fit.trials)

    fits = _fits(program, forms, enough=SAMPLES - 2)
    if len(fits) == 1:
        return fits[0]
    return max(fits, key=answers_given) if program.command else max(fits, key=likelihood)


def _as_ends(program: Program, source: Source, forced: bool = False) -> Fit | None:
    functions = source.functions_of_three()
    forms = [
        Form(Style.ENDS, name, marks_ends, ends_as_lists)
        for name in functions
        for ends_as_lists in (False, True)
        for marks_ends in (False, True)
    ]
    if not forms:
        return None
    best = _fits(program, forms, enough=SAMPLES)
    fit = min(best, key=lambda fit: sum(trial.answer.kind is Kind.ERROR for trial in fit.trials))
    if fit.score or forced:
        return fit
    return next((each for each in (fit, *best) if functions[each.form.function]), None)


def _load(program: Program) -> bool:
    """Loading it alone shows how long its imports take, which every later time limit allows for."""
    form, maze = Form(Style.FUNCTION), mazes_for(Style.FUNCTION)[Group.WALLED][0]
    reply = program.runner.ask({"style": "imports", "input": form.standard_input(maze)})
    if "limit" in reply:
        program.note_stopped(form, Trial(maze, read_reply(reply, maze)))
    return "error" not in reply


def _only_pauses(program: Program, reader: Fit) -> bool:
    """It reads, but takes empty lines as gladly as a maze: it waits for Enter, or asks for a name."""
    answers = {trial.answer.got for trial in reader.trials}
    if len(answers) > 1 or reader.trials[0].answer.kind is not Kind.UNREADABLE:
        return False
    return "error" not in program.runner.ask({"style": "script", "input": "\n" * 9}, patient=False)


def _reads_input(program: Program) -> bool:
    if "read_input" in program.last_reply:
        return bool(program.last_reply["read_input"])
    # The process is gone and can't say. A script that does read soon fails on an empty line.
    return bool(program.runner.ask({"style": "script", "input": "\n"}, patient=False).get("read_input"))
