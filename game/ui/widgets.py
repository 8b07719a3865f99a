"""Buttons and choosers. Screens build them afresh when asked, so they hold no state."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar

from pygame import Rect

from game.i18n.translations import _
from game.ui.art import shapes
from game.ui.art.sheet import Point
from game.ui.canvas import Canvas
from game.ui.input import Action
from game.ui.layout import BODY, GAP, MARGIN, ROW, SMALL

T = TypeVar("T")
ARROW_WIDTH = 34
FORM_WIDTH, FORM_GAP = 400, 6


@dataclass
class Widget:
    name: str  # Widgets are rebuilt often, so the focus is tracked by name.
    rect: Rect = field(default_factory=lambda: Rect(0, 0, 0, 0), kw_only=True)
    shortcut: Action | None = field(default=None, kw_only=True)
    focusable: bool = field(default=True, kw_only=True)

    def activate(self) -> None:
        raise NotImplementedError

    def click(self, at: Point) -> None:
        self.activate()

    def drag(self, at: Point) -> None:
        pass

    def adjust(self, by: int) -> bool:
        """Handle left or right. Return False if the press should move the focus instead."""
        return False

    def draw(self, canvas: Canvas, lit: bool) -> None:
        """The focus shows as a thick edge, not by colour alone."""
        theme = canvas.theme
        if lit:
            canvas.panel(self.rect, theme.raised, theme.accent, width=3)
        else:
            canvas.panel(self.rect, theme.panel, theme.line)


@dataclass
class Button(Widget):
    label: str
    on_press: Callable[[], object]
    key: str = ""

    def activate(self) -> None:
        self.on_press()

    def natural_width(self, canvas: Canvas) -> int:
        return self._key_width(canvas) + canvas.measure(self.label, self._size, self.focusable)

    @property
    def _size(self) -> int:
        return BODY if self.focusable else SMALL

    def _key_width(self, canvas: Canvas) -> int:
        return canvas.keycap_width(self.key) + 7 if self.key else 0

    def draw(self, canvas: Canvas, lit: bool) -> None:
        """Draw the button. One that can't take the focus is only a key hint, with no frame until hovered."""
        if self.focusable:
            super().draw(canvas, lit)
        elif lit:
            canvas.panel(self.rect, edge=canvas.theme.line)
        room = self.rect.width - (GAP if self.focusable else 4)
        left = self.rect.centerx - min(room, self.natural_width(canvas)) // 2
        if self.key:
            canvas.keycap(self.key, left, self.rect.centery)
        taken = self._key_width(canvas)
        colour = canvas.theme.text if self.focusable or lit else canvas.theme.muted
        at = (left + taken, self.rect.centery)
        canvas.text(self.label, at, self._size, colour, bold=self.focusable, width=room - taken)


@dataclass
class ListItem(Button):
    """A button in a column, with the labels lined up on the left and the keys on the right."""

    def draw(self, canvas: Canvas, lit: bool) -> None:
        Widget.draw(self, canvas, lit)
        rect, taken = self.rect, self._key_width(canvas)
        canvas.text(self.label, (rect.left + 16, rect.centery), bold=True, width=rect.width - 28 - taken)
        if self.key:
            canvas.keycap(self.key, rect.right - taken - 3, rect.centery)


@dataclass
class Card(Widget):
    """A button that paints its own face."""

    on_press: Callable[[], object]
    face: Callable[[Canvas, Rect], object]

    def activate(self) -> None:
        self.on_press()

    def draw(self, canvas: Canvas, lit: bool) -> None:
        super().draw(canvas, lit)
        self.face(canvas, self.rect)


@dataclass
class Chooser(Widget, Generic[T]):
    label: str
    options: Mapping[T, str]
    value: T
    on_change: Callable[[T], object]
    wraps: bool = True

    def activate(self) -> None:
        self.adjust(1)

    def click(self, at: Point) -> None:
        if at[0] >= self._value_rect.left or self.wraps:
            self.adjust(
                -1 if self._value_rect.left <= at[0] < self._value_rect.left + 1.5 * ARROW_WIDTH else 1
            )

    def adjust(self, by: int) -> bool:
        if (value := self._neighbour(by)) != self.value:
            self.on_change(value)
        return True

    def _neighbour(self, by: int) -> T:
        values = list(self.options)
        index = values.index(self.value) + by if self.value in values else 0
        return values[index % len(values) if self.wraps else min(max(index, 0), len(values) - 1)]

    @property
    def _value_rect(self) -> Rect:
        width = min(230, self.rect.width * 3 // 5) if self.label else self.rect.width - 8
        return Rect(self.rect.right - width - 4, self.rect.top, width, self.rect.height)

    def draw(self, canvas: Canvas, lit: bool) -> None:
        super().draw(canvas, lit)
        theme, dial, left = canvas.theme, self._value_rect, self.rect.left + 16
        canvas.text(self.label, (left, dial.centery), width=dial.left - left)
        shown = self.options.get(self.value, "")
        canvas.text(shown, dial.center, anchor="center", bold=True, width=dial.width - 2 * ARROW_WIDTH + 8)
        for by, move, x in ((-1, "L", dial.left + ARROW_WIDTH / 2), (1, "R", dial.right - ARROW_WIDTH / 2)):
            if self._neighbour(by) != self.value:
                arrow = shapes.chevron(canvas.px(18), theme.accent if lit else theme.muted, move)
                canvas.stamp(arrow, (x, dial.centery))


@dataclass
class Timeline(Widget):
    """A bar to scrub along, with ticks at the places that matter."""

    position: int
    length: int
    on_seek: Callable[[int], object]
    ticks: Sequence[int] = ()
    on_press: Callable[[], object] = lambda: None

    def activate(self) -> None:
        self.on_press()

    def adjust(self, by: int) -> bool:
        self.on_seek(self.position + by)
        return True

    def click(self, at: Point) -> None:
        self.on_seek(round(self.length * min(1, max(0, (at[0] - self.rect.left) / self.rect.width))))

    drag = click

    def draw(self, canvas: Canvas, lit: bool) -> None:
        theme, rect = canvas.theme, self.rect

        def x(position: int) -> int:
            return rect.left + rect.width * position // max(1, self.length)

        canvas.panel(Rect(rect.left, rect.centery - 2, rect.width, 4), theme.line)
        canvas.panel(Rect(rect.left, rect.centery - 2, x(self.position) - rect.left, 4), theme.accent)
        for tick in self.ticks:
            canvas.panel(Rect(x(tick) - 2, rect.centery - 8, 4, 16), theme.warning)
        knob = x(self.position), rect.centery
        canvas.stamp(shapes.disc(canvas.px(22 if lit else 14), theme.accent), knob)
        canvas.stamp(shapes.disc(canvas.px(14), theme.text), knob)


def switch(name: str, label: str, value: bool, on_change: Callable[[bool], object]) -> Chooser[bool]:
    return Chooser(name, label, {False: _("Off"), True: _("On")}, value, on_change)


def cells(area: Rect, columns: int, rows: int, gap: int = GAP) -> list[Rect]:
    """An area cut into equal parts, in reading order."""
    across, down = (area.width + gap) / columns, (area.height + gap) / rows
    return [
        Rect(
            area.left + round(column * across),
            area.top + round(row * down),
            round(across) - gap,
            round(down) - gap,
        )
        for row in range(rows)
        for column in range(columns)
    ]


def arranged(widgets: Sequence[Widget], area: Rect, columns: int = 1, gap: int = GAP) -> list[Widget]:
    for widget, rect in zip(widgets, cells(area, columns, -(-len(widgets) // columns), gap), strict=False):
        widget.rect = rect
    return list(widgets)


def centred(area: Rect, width: int, height: int) -> Rect:
    rect = Rect(0, 0, min(width, area.width), min(height, area.height))
    rect.center = area.center
    return rect


def form_areas(canvas: Canvas, rows: int) -> tuple[Rect, Rect]:
    """Return the areas for a column of choices and for the preview beside it."""
    whole = centred(
        canvas.content.inflate(0, -4), canvas.content.width, rows * (ROW + 4 + FORM_GAP) - FORM_GAP
    )
    form = Rect(whole.topleft, (canvas.for_text(FORM_WIDTH), whole.height))
    return form, Rect(form.right + MARGIN, whole.top, whole.width - form.width - MARGIN, whole.height)


# A list that is shown a page at a time.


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
