"""Choosing a learner's file, or a place for a new one."""

from collections.abc import Callable
from pathlib import Path

from game.classroom.starter import write_starter
from game.core.errors import MeiroError
from game.i18n.translations import _
from game.ui.app import App
from game.ui.scenes.common.dialog import report_error
from game.ui.scenes.common.file_browser import Browser

SUFFIXES = (".py", ".pyw")
STARTER_NAME = "my_search.py"


def is_program(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


class ProgramBrowser(Browser):
    def title(self) -> tuple[str, str]:
        return _("Choose your program"), _("Open")

    def listed(self) -> list[tuple[bool, str]]:
        return [entry for entry in super().listed() if not entry[0] or is_program(Path(entry[1]))]


class StarterBrowser(Browser):
    def __init__(self, app: App, on_written: Callable[[Path], object]) -> None:
        super().__init__(app, on_written, STARTER_NAME)

    def title(self) -> tuple[str, str]:
        return _("Write a starter file"), _("Save")

    def listed(self) -> list[tuple[bool, str]]:
        return [entry for entry in self.entries if not entry[0] or is_program(Path(entry[1]))]

    def pick(self, name: str) -> None:
        self.choose_typed(self.folder / name)

    def choose_typed(self, path: Path) -> None:
        path = path if is_program(path) else Path(f"{path}.py")
        try:
            write_starter(path, _)
        except MeiroError as error:
            report_error(self.app, _("The starter file can't be written"), error)
        else:
            self._on_choose(path)
