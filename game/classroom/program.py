"""A learner's program: its text, the answers that it gives, and the style that it takes a maze in."""

import ast
import math
import re
import threading
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.classroom.answers import TASKS, Answer, AnswerKind, Form, Style, read_reply
from game.classroom.child import Json
from game.classroom.mazes import Group, corner_groups, groups, has_corner_ends, is_small, is_walled, shortest
from game.classroom.runner import Runner
from game.core.maze import Maze

# What a program's text shows, without running it.


MAX_FUNCTIONS = MAX_TABLES = 6
NAMES_OF_ENDS = re.compile(
    r"(?i)(s|.*(start|src|source|begin|from).*) (g|e|t|.*(goal|end|target|dst|dest|to).*)"
)
SEARCHES = {"solve", "distances", "trace"}
UNSHARED = "[__import__('copy').deepcopy({row}) for _ in range({count})]"
_PARSING = threading.Lock()  # The filters of warnings are shared by all threads.


class ProgramText:
    """A text that is not Python counts as an empty one."""

    def __init__(self, text: str | bytes) -> None:
        try:
            with _PARSING, warnings.catch_warnings(action="ignore"):
                self._tree = ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self._tree = ast.Module([], [])

    def has_code_of(self, other: "ProgramText") -> bool:
        """Whether the two differ only in comments and layout."""
        if not self._tree.body or len(self._tree.body) != len(other._tree.body):
            return False
        try:
            return ast.dump(self._tree) == ast.dump(other._tree)
        except (RecursionError, ValueError):
            return False

    def mentions(self, symbols: str) -> bool:
        """Whether a short string in it, such as '#' or '.G', holds one of the symbols."""
        values = (node.value for node in ast.walk(self._tree) if isinstance(node, ast.Constant))
        return any(isinstance(text, str) and len(text) <= 3 and set(text) & set(symbols) for text in values)

    def functions_of_three(self) -> dict[str, bool]:
        """The functions that take three arguments, and whether two are named like ends. Those lead."""
        found = {}
        for node in reversed(self._tree.body):
            if isinstance(node, ast.FunctionDef):
                names = [argument.arg for argument in node.args.posonlyargs + node.args.args]
                if len(names) - len(node.args.defaults) <= 3 <= len(names):
                    found[node.name] = bool(NAMES_OF_ENDS.fullmatch(" ".join(names[1:3])))
        return dict(sorted(found.items(), key=lambda item: not item[1])[:MAX_FUNCTIONS])

    def with_separate_rows(self) -> list[tuple[int, str]]:
        """For each table made as `[row] * height`: its line, and the program with that table mended."""
        rows = {
            target.id
            for node in ast.walk(self._tree)
            if isinstance(node, ast.Assign) and _is_list(node.value, set())
            for target in node.targets
            if isinstance(target, ast.Name)
        }
        mended = []
        for node in ast.walk(self._tree):
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
                for table, count in ((node.left, node.right), (node.right, node.left)):
                    if isinstance(table, ast.List) and len(table.elts) == 1 and _is_list(table.elts[0], rows):
                        with suppress(RecursionError, ValueError):
                            separate = UNSHARED.format(
                                row=ast.unparse(table.elts[0]), count=ast.unparse(count)
                            )
                            text = ast.unparse(self._tree).replace(ast.unparse(node), separate)
                            mended.append((node.lineno, text))
            if len(mended) >= MAX_TABLES:
                break
        return sorted(mended)

    def uses_meiros_search(self, folder: Path) -> bool:
        ours = {name for name in ("meiro", "game") if not (folder / f"{name}.py").exists()}
        modules = set()
        for node in ast.walk(self._tree):
            if isinstance(node, ast.Import):
                modules |= {alias.asname or alias.name for alias in node.names if alias.name in ours}
            elif isinstance(node, ast.ImportFrom) and node.module:
                is_search = ".search" in node.module or SEARCHES & {alias.name for alias in node.names}
                if is_search and node.module.partition(".")[0] in ours:
                    return True
        return any(
            isinstance(node, ast.Attribute)
            and node.attr in SEARCHES
            and getattr(node.value, "id", "") in modules
            for node in ast.walk(self._tree)
        )


def _is_list(node: ast.expr, names: set[str]) -> bool:
    if isinstance(node, ast.BinOp):
        return isinstance(node.left, ast.List) or isinstance(node.right, ast.List)
    return isinstance(node, ast.List | ast.ListComp) or (isinstance(node, ast.Name) and node.id in names)


# A learner's program, as something that answers mazes.


class Trial(NamedTuple):
    maze: Maze
    answer: Answer

    @property
    def right(self) -> bool:
        return self.answer.is_right(self.maze)

    @property
    def excess(self) -> int | None:
        """How many moves too many it gave."""
        moves, least = self.answer.moves, shortest(self.maze)
        return None if moves is None or least is None else moves - least

    @property
    def cut_short(self) -> bool:
        """It was stopped at a limit, which is too costly to repeat often."""
        return self.answer.kind is AnswerKind.OVER_LIMIT


def mazes_for(style: Style | None) -> dict[Group, list[Maze]]:
    return corner_groups() if style is Style.DIGITS else groups()


class Program:
    def __init__(self, runner: Runner, command: Sequence[str] = ()) -> None:
        self.runner, self.command = runner, list(command)
        self.form = Form(Style.COMMAND if command else Style.FUNCTION)
        self.last_reply: Json = {}
        self._stopped_on: dict[tuple[Form, Maze], Trial] = {}
        self._hurried: set[Form] = set()  # the forms in which a small maze with a route took too long

    @property
    def style(self) -> Style:
        return self.form.style

    def settle(self, form: Form) -> None:
        """Time lost on input that was not meant for it is not held against it."""
        self.form = form
        self._stopped_on = {key: trial for key, trial in self._stopped_on.items() if key[0] == form}

    def accepts(self, maze: Maze) -> bool:
        return self.style is not Style.DIGITS or has_corner_ends(maze)

    def is_ordinary(self, maze: Maze) -> bool:
        """Whether it is a maze of the kind that every course sets."""
        return shortest(maze) is not None and (self.style is Style.DIGITS or is_walled(maze))

    def attempt(self, maze: Maze, again: bool = False, record: str = "", form: Form | None = None) -> Trial:
        """Each attempt is the program's first, unless `again` calls the function that is already loaded."""
        form = form or self.form
        if not record and (form, maze) in self._stopped_on:
            return self._stopped_on[form, maze]
        patient = not (self._stopped_on if is_small(maze) else form in self._hurried)
        trial = self._ask(form, maze, {"again": again, "record": record}, patient)
        if trial.cut_short and not again:
            self.note_stopped(form, trial)
        return trial

    def attempt_each(
        self, mazes: Sequence[Maze], again: bool = False, form: Form | None = None
    ) -> list[Trial]:
        """Gives up at the first maze on which the program passes a limit."""
        trials = []
        for maze in mazes:
            trials.append(self.attempt(maze, again, form=form))
            if trials[-1].cut_short:
                break
        return trials

    def attempt_within(self, maze: Maze, recursion: tuple[int, int], patient: bool) -> Trial:
        """An attempt with other limits than `child.RECURSION_LIMITS`."""
        return self._ask(self.form, maze, {"recursion": recursion}, patient)

    def note_stopped(self, form: Form, trial: Trial) -> None:
        self._stopped_on[form, trial.maze] = trial
        if trial.maze in mazes_for(form.style)[Group.WALLED]:
            self._hurried.add(form)

    def _ask(self, form: Form, maze: Maze, request: Json, patient: bool) -> Trial:
        task = TASKS[form.style]
        request |= {"input": form.standard_input(maze), "source": form.source}
        if task.is_called:
            request |= {
                "style": "function",
                "function": form.function,
                "arguments": form.arguments(maze),
                "ends_as_lists": form.ends_as_lists,
                "goal_is_floor": form.goal_is_floor,
            }
        else:
            request |= {"style": "command" if self.command else "script", "command": self.command}
        self.last_reply = self.runner.ask(request, patient) | {"called": task.is_called}
        return Trial(maze, read_reply(self.last_reply, maze, task.extra))


# Finds a program's style, by trying each on a few small mazes.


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


def find_style(program: Program, source: ProgramText, forced: Style | None = None) -> Misfit | None:
    """Settle the program's form, unless it has none."""
    found = _forced_fit(program, source, forced) if forced else _best_fit(program, source)
    if isinstance(found, Misfit):
        return found
    program.settle(found.form)
    return None


def _best_fit(program: Program, source: ProgramText) -> Fit | Misfit:
    if program.command:
        return _as_reader(program, source, _reading_forms(Style.COMMAND))
    loaded = _load(program)
    function = _fit(program, Form(Style.FUNCTION))
    if function.right == SAMPLES:
        return function
    if program.last_reply.get("compiled") is False:
        return Misfit(function.trials[0], runs=False)
    has_solve = loaded and function.trials[0].answer.kind is not AnswerKind.NO_FUNCTION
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


def _forced_fit(program: Program, source: ProgramText, style: Style) -> Fit | Misfit:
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
    return Misfit(fit.trials[0], runs=True) if fit.trials[0].answer.kind is AnswerKind.NO_FUNCTION else fit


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
    if len(answers) > 1 or reader.trials[0].answer.kind is not AnswerKind.UNREADABLE:
        return False
    return "error" not in program.runner.ask({"style": "script", "input": "\n" * 9}, patient=False)


def _reads_input(program: Program) -> bool:
    if "read_input" in program.last_reply:
        return bool(program.last_reply["read_input"])
    # The process is gone and can't say. A script that does read soon fails on an empty line.
    return bool(program.runner.ask({"style": "script", "input": "\n"}, patient=False).get("read_input"))
