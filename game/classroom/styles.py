"""Guesses how a program takes a maze, by trying each style on a few small ones."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from game.classroom.answers import AnswerKind, Error, Form, Style, read_reply
from game.classroom.mazes import Group
from game.classroom.notebooks import Code
from game.classroom.program import Program, ProgramText, Trial, mazes_for

SAMPLES = 8
# The first run of a notebook finds the statements that never end, and that of matplotlib lists the fonts.
SLOW_START_SECONDS = 12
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


class Guess(NamedTuple):
    form: Form
    is_certain: bool = False  # Otherwise its answers have yet to show that it was written for this style.


class CannotRunError(Exception):
    def __init__(self, trial: Trial) -> None:
        self.trial = trial


def guesses(program: Program, source: ProgramText, named: Style | None) -> Iterator[Guess]:
    """The likeliest first."""
    if named:
        yield from _in_named_style(program, source, named)
    elif program.command:
        yield from _as_readers(_as_reader(program, source, _reading_forms(Style.COMMAND)), Style.COMMAND)
    else:
        yield from _in_python(program, source)


def _in_python(program: Program, source: ProgramText) -> Iterator[Guess]:
    loaded = program.loads
    function = _fit(program, Form(Style.FUNCTION))
    if function.right == SAMPLES:
        yield Guess(function.form, is_certain=True)
        return
    if program.last_reply.get("compiled") is False:
        raise CannotRunError(function.trials[0])
    has_solve = loaded and function.trials[0].answer.kind is not AnswerKind.NO_FUNCTION
    program.attempt(function.trials[0].maze, form=Form(Style.SCRIPT))
    if not (source.has_string("/dev/stdin") or _reads_input(program)):
        if has_solve:
            yield Guess(function.form, is_certain=True)
        elif not loaded and source.offers_solve():
            raise CannotRunError(function.trials[0])
        elif loaded and (ends := _as_ends(program, source)):
            yield Guess(ends.form)
        return

    # A script's own search may be called solve, or take three arguments, and expect the script's symbols.
    reader = _as_reader(program, source, _reading_forms(Style.SCRIPT))
    if has_solve and function.score > reader.score:
        yield Guess(function.form)
    ends = None if reader.score else _as_ends(program, source)
    if ends and ends.right == SAMPLES:
        yield Guess(ends.form)
    yield from _as_readers(reader, Style.SCRIPT)
    if ends and (_only_pauses(program, reader) or reader.refuses_input):
        yield Guess(ends.form)
    takes_maze = source.parameters_of_solve() == ["maze"] and reader.refuses_input
    if has_solve and (takes_maze or _only_pauses(program, reader)):
        yield Guess(function.form, is_certain=True)
    elif takes_maze:
        raise CannotRunError(function.trials[0])


def _as_readers(likeliest: Fit, contest: Style) -> Iterator[Guess]:
    """A contest script that misreads S and G may do best in another style by chance."""
    yield Guess(likeliest.form)
    if likeliest.form.style is not contest:
        yield Guess(Form(contest))


def _in_named_style(program: Program, source: ProgramText, style: Style) -> Iterator[Guess]:
    if style is Style.ENDS:
        fit = _as_ends(program, source, forced=True) or _fit(program, Form(style))
    elif style is Style.FUNCTION:
        fit = _fit(program, Form(style))
    else:
        forms = _reading_forms(Style.COMMAND if program.command else Style.SCRIPT)
        fit = _as_reader(program, source, [form for form in forms if form.style is style] or forms[:1])
    if program.last_reply.get("compiled") is False:
        raise CannotRunError(fit.trials[0])
    if fit.trials[0].answer.kind is not AnswerKind.NO_FUNCTION:
        yield Guess(fit.form, is_certain=True)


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


def _as_reader(program: Program, source: ProgramText, forms: list[Form]) -> Fit:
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
        return sum(trial.answer.kind is not AnswerKind.ERROR for trial in fit.trials)

    fits = _fits(program, forms, enough=SAMPLES - 2)
    if len(fits) == 1:
        return fits[0]
    return max(fits, key=answers_given) if program.command else max(fits, key=likelihood)


def _as_ends(program: Program, source: ProgramText, forced: bool = False) -> Fit | None:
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
    fit = min(best, key=lambda fit: sum(trial.answer.kind is AnswerKind.ERROR for trial in fit.trials))
    if fit.score or forced:
        return fit
    return next((each for each in (fit, *best) if functions[each.form.function]), None)


def load(program: Program, code: Code) -> list[Error]:
    """Loading it alone shows how long its imports take, and which of a notebook's statements fail."""
    form, maze = Form(Style.FUNCTION), mazes_for(Style.FUNCTION)[Group.WALLED][0]
    request = {"style": "imports", "input": form.standard_input(maze)}
    starts_slowly = code.is_notebook or b"matplotlib" in code.python
    reply = program.runner.ask(request, extra_seconds=SLOW_START_SECONDS if starts_slowly else 0)
    program.loads = "error" not in reply
    if "limit" in reply:
        program.note_stopped(form, Trial(maze, read_reply(reply, maze)))
    program.runner.endless = reply.get("endless", [])
    return [Error.of(failure) for failure in reply.get("failures", [])]


def _only_pauses(program: Program, reader: Fit) -> bool:
    """It reads, but takes empty lines as gladly as a maze: it waits for Enter, or asks for a name."""
    answers = {trial.answer.got for trial in reader.trials}
    if len(answers) > 1 or reader.trials[0].answer.kind is not AnswerKind.UNREADABLE:
        return False
    return "error" not in program.runner.ask({"style": "script", "input": "\n" * 9}, patient=False)


def _reads_input(program: Program) -> bool:
    if "read_input" in program.last_reply:
        return bool(program.last_reply["read_input"])
    # The process is gone and can't say. A script that does read soon fails on an empty line.
    return bool(program.runner.ask({"style": "script", "input": "\n"}, patient=False).get("read_input"))
