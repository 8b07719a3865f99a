"""What a program's text shows, without running it."""

import ast
import re
import threading
import warnings
from contextlib import suppress
from pathlib import Path

MAX_FUNCTIONS = MAX_TABLES = 6
NAMES_OF_ENDS = re.compile(
    r"(?i)(s|.*(start|src|source|begin|from).*) (g|e|t|.*(goal|end|target|dst|dest|to).*)"
)
SEARCHES = {"solve", "distances", "trace"}
UNSHARED = "[__import__('copy').deepcopy({row}) for _ in range({count})]"
_PARSING = threading.Lock()  # The filters of warnings are shared by all threads.


class Source:
    """A text that is not Python counts as an empty one."""

    def __init__(self, text: str | bytes) -> None:
        try:
            with _PARSING, warnings.catch_warnings(action="ignore"):
                self._tree = ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self._tree = ast.Module([], [])

    def has_code_of(self, other: "Source") -> bool:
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
