"""A list that is shown a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from game.i18n.translations import _
from game.ui.widgets import Button

T = TypeVar("T")


class Pages(Generic[T]):
    def __init__(self, size: int, entries: Callable[[], Sequence[T]]) -> None:
        self.number = 0
        self._size, self._entries = size, entries

    @property
    def count(self) -> int:
        return -(-len(self._entries()) // self._size)

    def turn(self, by: int) -> None:
        self.number = max(0, min(self.number + by, self.count - 1))

    def shown(self) -> Sequence[T]:
        self.turn(0)  # the list may have grown shorter
        return self._entries()[self.number * self._size : (self.number + 1) * self._size]

    def buttons(self, labels: dict[str, str] | None = None) -> list[Button]:
        """Return the previous and next buttons, or none if there is only one page."""
        if self.count <= 1:
            return []
        labels = labels or {"newer": _("Newer"), "older": _("Older")}
        turns = zip(labels.items(), (-1, 1), strict=True)
        return [Button(name, label, partial(self.turn, by)) for (name, label), by in turns]
