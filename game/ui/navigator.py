"""The places that a screen can ask for, as `app.go`, without importing the screens that are there."""

from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import Protocol

from game.core.maze import Maze
from game.core.play.run import Run
from game.storage.drafts import StoredDraft
from game.storage.packs import PackPlace
from game.storage.runs import Record


class Navigator(Protocol):
    """Each place opens above the top screen. `scenes/destinations.py` knows the way to them all."""

    def menu_choice(self, name: str) -> None:
        """Open what a card or a button of the main menu stands for."""

    def calendar(self, day: date) -> None:
        """Leave every screen for the calendar of daily mazes, at that day."""

    def play(self, run: Run) -> None: ...

    def test(self, run: Run) -> None:
        """Play the editor's maze, with a way back to the editor."""

    def resume(self, record: Record) -> None: ...

    def review(self, run: Run, begin: Callable[[Run], None]) -> None:
        """`begin` is given the run that the player starts from the review, if any."""

    def watch(self, maze: Maze, on_change: Callable[[Maze], object] | None = None) -> bool:
        """Return whether the screen could open. `on_change` is called with each edit to the maze."""

    def edit(self, maze: Maze, fields: Mapping[str, str], draft: StoredDraft | None = None) -> bool:
        """Return whether the editor could open."""

    def pack(self, path: Path) -> None: ...

    def next_in_pack(self, place: PackPlace) -> None:
        """Play the maze after this one, or show the pack if there is none."""

    def dropped_file(self, path: Path) -> None: ...

    def clipboard(self) -> None:
        """Open the maze or the code that is on the clipboard."""

    def help(self) -> None: ...

    def settings(self) -> None: ...
