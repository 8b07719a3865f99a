"""Runs a notebook as its author did: a statement at a time, going on past one that fails."""

import sys
from types import CodeType, FrameType, ModuleType
from typing import Any

from game.classroom.host import Host, Json, StopProgram, do_nothing

STATEMENT_SECONDS = 1.5  # A notebook's statement that takes longer is one that its author would interrupt.


class SilentIPython(ModuleType):
    """Its `display`, `clear_output`, `HTML` and the rest do nothing."""

    version_info = 99, 0  # matplotlib asks

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return do_nothing


class NotebookHost(Host):
    def answer(self, request: Json) -> Json:
        self.endless: list[int] = request["endless"]
        self.failures: list[Json] = []
        self.is_timed = request["style"] == "imports"  # the first request
        return super().answer(request) | {"failures": self.failures, "endless": self.endless}

    def compile(self, source: str | bytes) -> list[tuple[CodeType, bool]]:
        """Each statement, and whether it is an import."""
        import __future__

        import ast

        statements, flags = [], ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        nodes: list[ast.stmt] = []
        for node in ast.parse(source, self.path).body:
            if isinstance(node, ast.Import):  # One missing package must not take the others with it.
                nodes += [ast.copy_location(ast.Import([name]), node) for name in node.names]
            else:
                nodes.append(node)
        for node in nodes:
            code = compile(ast.Module([node], []), self.path, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            statements.append((code, isinstance(node, ast.Import | ast.ImportFrom)))
        return statements

    def script(self, request: Json) -> Json:
        reply = super().script(request)
        return self.failures[0] if self.failures and not self.files[1].tell() else reply

    def load(self, name: str) -> None:
        self.run_statements(None)

    def load_function(self, name: str) -> None:
        """The author's own trials of the function are left out, so that the first call is ours."""

        def stop_at_solve(frame: FrameType, event: str, argument: object) -> None:
            if frame.f_code is getattr(getattr(self.module, name, None), "__code__", None):
                raise StopProgram

        self.run_statements(stop_at_solve)

    def run_statements(self, trace: Any) -> None:
        statements = self.compiled()
        self.new_module("__main__")
        vars(self.module).update(display=do_nothing, meiro=__import__("meiro"))
        if any(name.startswith("IPython") for code, _ in statements for name in code.co_names):
            sys.modules.update(dict.fromkeys(["IPython", "IPython.display"], SilentIPython("IPython")))
        in_trials: set[str] = set()  # A name that a trial would have set is not the author's fault.
        for index, (code, is_import) in enumerate(statements):
            if index in self.endless:
                continue
            try:
                self.run_statement(code, trace, is_timed=self.is_timed and not is_import)
            except (StopProgram, SystemExit):
                in_trials.update(code.co_names)
            except (Exception, KeyboardInterrupt) as error:
                if isinstance(error, KeyboardInterrupt):
                    self.endless.append(index)
                if isinstance(error, NameError) and error.name in in_trials:
                    in_trials.update(code.co_names)
                else:
                    self.failures.append(self.describe(error))

    def run_statement(self, code: CodeType, trace: Any, is_timed: bool) -> None:
        import signal

        def interrupt(number: int, frame: FrameType | None) -> None:
            while frame and frame.f_code is not code:
                frame = frame.f_back
            if frame:
                raise KeyboardInterrupt("it took too long")

        if is_timed and sys.platform != "win32":
            signal.signal(signal.SIGALRM, interrupt)
            signal.setitimer(signal.ITIMER_REAL, STATEMENT_SECONDS, 0.001)  # again, for a bare `except`
        sys.settrace(trace)
        try:
            if awaited := eval(code, vars(self.module)):
                import asyncio

                asyncio.run(awaited)
        finally:
            sys.settrace(None)
            if is_timed and sys.platform != "win32":
                signal.setitimer(signal.ITIMER_REAL, 0)
