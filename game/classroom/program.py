"""A learner's program: its text, and the answers that it gives."""

import ast
import re
import threading
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.classroom.answers import TASKS, Answer, AnswerKind, Form, Style, read_reply
from game.classroom.host import Json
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

    def solve(self) -> ast.FunctionDef | None:
        """Its last definition of `solve`."""
        functions = (node for node in reversed(self._tree.body) if isinstance(node, ast.FunctionDef))
        return next((function for function in functions if function.name == "solve"), None)

    def parameters_of_solve(self) -> list[str]:
        solve = self.solve()
        return [argument.arg for argument in solve.args.args] if solve else []

    def offers_solve(self) -> bool:
        """Whether it defines `solve(maze)`, or imports it."""
        imports = (node for node in self._tree.body if isinstance(node, ast.ImportFrom))
        is_imported = any(alias.name == "solve" for node in imports for alias in node.names)
        return is_imported or len(self.parameters_of_solve()) == 1

    def has_solve_of(self, other: "ProgramText") -> bool:
        """Whether the two functions differ only in comments and layout."""
        own, others = self.solve(), other.solve()
        try:
            return own is not None and others is not None and ast.dump(own) == ast.dump(others)
        except (RecursionError, ValueError):
            return False

    def symbols(self) -> set[str]:
        """The characters of its short strings, such as '#' or '.G'."""
        values = (node.value for node in ast.walk(self._tree) if isinstance(node, ast.Constant))
        return {
            symbol for text in values if isinstance(text, str) and len(text) <= 3 for symbol in text.strip()
        }

    def has_string(self, text: str) -> bool:
        return any(isinstance(node, ast.Constant) and node.value == text for node in ast.walk(self._tree))

    def mentions(self, symbols: str) -> bool:
        return not self.symbols().isdisjoint(symbols)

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
    def __init__(self, runner: Runner) -> None:
        self.runner, self.command = runner, runner.command
        self.form = Form(Style.COMMAND if self.command else Style.FUNCTION)
        self.last_reply: Json = {}
        self.loads = True  # without an error, as a module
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
        """An attempt with other limits than `host.RECURSION_LIMITS`."""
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
