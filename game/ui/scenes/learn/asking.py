"""What a lesson and its quiz share: a search that runs up to a question, and the ways to answer it."""

import math
from functools import partial

import pygame
from pygame import Rect

from game.core.lessons.course import LESSONS
from game.core.lessons.question import Answer, Position, Question
from game.core.maze import Tile
from game.core.messages import Message
from game.core.rules import beside
from game.i18n.phrases import tile_text
from game.i18n.translations import _, explain
from game.ui.app import App
from game.ui.art import sprites
from game.ui.art.answers import badge
from game.ui.art.fonts import rendered
from game.ui.art.sheet import Point
from game.ui.art.strokes import stamp
from game.ui.canvas import Canvas
from game.ui.input.actions import DIRECTIONS, Action, Press
from game.ui.scene import Scene
from game.ui.scenes.learn import panel
from game.ui.scenes.learn.search_view import SearchView
from game.ui.theme import GAP, LARGE, ROW, Colour
from game.ui.widgets import Button, Widget, arranged

BEAT_SECONDS, MAX_WAIT_SECONDS = 0.5, 3.0


def worded(message: Message) -> str:
    """A message in the current language, with its tiles and lists of tiles written as everywhere else."""

    def written(value: object) -> object:
        if isinstance(value, list):
            return " ".join(map(tile_text, value))
        return tile_text(value) if isinstance(value, tuple) else value

    values = {name: written(value) for name, value in message.values.items()}
    return explain(Message(message.template, **values))


def answer_text(answer: Answer) -> str:
    return tile_text(answer) if isinstance(answer, tuple) else _(str(answer))


class AskingScene(Scene):
    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.name, self.lesson = name, LESSONS[name]
        self._typed = ""

    @property
    def question(self) -> Question | None:
        """The question that is waiting for an answer, if one is."""
        raise NotImplementedError

    def answer(self, question: Question, answer: Answer) -> None:
        raise NotImplementedError

    def jump_to(self, position: Position) -> None:
        self.view, self.cursor = SearchView(position.trace), position.in_hand
        self._target, self._beat, self._pace = position, float(position.beat), 0.0
        self._typed = ""

    def run_to(self, position: Position) -> None:
        """Play the search up to a position. Another search than the one on show begins at its start."""
        if position.trace is not self._target.trace:
            self.jump_to(Position(position.trace, 0))
        self._target, self.cursor = position, position.in_hand
        self._pace = max(1 / BEAT_SECONDS, (position.beat - self._beat) / MAX_WAIT_SECONDS)
        self._beat = min(position.beat, self._beat + 1)

    @property
    def running(self) -> bool:
        return self._beat < self._target.beat

    @property
    def _picking(self) -> bool:
        return bool(self.question and not self.question.choices)

    def _pick(self, tile: Tile) -> None:
        """A wall or an unmarked tile is a slip of the hand, so it does not count as an answer."""
        if self.question and self._picking:
            self.cursor = tile
            if tile in self.question.options:
                self.app.tell("")
                self.answer(self.question, tile)
            elif self.question.marked:
                self.app.tell(_("Pick one of the marked tiles."))
            else:
                self.app.tell(_("{tile} is a wall.").format(tile=tile_text(tile)))

    def press(self, press: Press) -> None:
        if self._picking and press.action in DIRECTIONS:
            self.cursor = self._target.trace.maze.clamp(beside(self.cursor, DIRECTIONS[press.action]))
        elif self._picking and press.action is Action.CONFIRM:
            self._pick(self.cursor)
        else:
            super().press(press)

    def handle(self, event: pygame.event.Event) -> bool:
        """Let the player type a number as well as choose it. No number on offer begins with another."""
        digit = pygame.key.name(event.key).strip("[]") if event.type == pygame.KEYDOWN else ""
        if not (self.question and self.question.choices and digit.isdecimal()):
            return super().handle(event)
        typed, self._typed = self._typed + digit, ""
        if int(typed) in self.question.choices:
            self.answer(self.question, int(typed))
        elif any(str(choice).startswith(typed) for choice in self.question.choices):
            self._typed = typed
        return True

    def click(self, at: Point) -> None:
        labels = (
            self.view.snapshot.tile_of(entry)
            for entry, label in self.view.labels.items()
            if label.collidepoint(at)
        )
        if tile := self.view.board.tile_at(self.app.canvas, at) or next(labels, None):
            self._pick(tile)

    def update(self, seconds: float) -> None:
        self._beat = min(self._target.beat, self._beat + seconds * self._pace)
        self.view.update(self.app.animated(seconds))

    def rest(self) -> float:
        return 0 if self.running or self.view.moving else math.inf

    def choice_buttons(self, canvas: Canvas) -> list[Widget]:
        if not ((question := self.question) and question.choices):
            return []
        buttons = [
            Button(str(choice), answer_text(choice), partial(self.answer, question, choice))
            for choice in question.choices
        ]
        side, columns = panel.split(canvas.content)[1], 4 if isinstance(question.answer, int) else 1
        height = len(buttons) // columns * (ROW + 6) - 6
        area = Rect(side.left, side.bottom - panel.LEGEND_HEIGHT - GAP - height, side.width, height)
        return arranged(buttons, area, columns, gap=6)

    def status(self) -> str:
        if not self._picking:
            return ""
        key = self.app.controls.label(Action.CONFIRM)
        return _("Click a tile, or move the frame to it and press {key}.").format(key=key)

    def paint_search(self, canvas: Canvas, progress: str, route_to: Tile | None = None) -> None:
        """Draw the heading, the maze with the open question's marks, and the legend."""
        (area, side), question, board = panel.split(canvas.content), self.question, self.view.board
        self.heading(canvas, f"{list(LESSONS).index(self.name) + 1}  {_(self.lesson.title)}", progress)
        self.view.show(self._target.trace, int(self._beat), smoothly=not self.app.settings.reduced_motion)
        marked = question.marked if question else ()
        hidden = next(filter(self._target.has_reached, marked), None)
        self.view.draw(canvas, area, pointed=route_to, asked=hidden)
        for tile in marked:
            if tile != hidden:
                size, at = round(board.camera.tile * 0.7), board.camera.pixel(tile)
                stamp(canvas.surface, sprites.disc(size, canvas.theme.text), at)
                stamp(canvas.surface, rendered("?", size * 2 // 3, True, canvas.theme.background), at)
        if self._picking:
            board.draw_cursor(canvas, board.tile_at(canvas, self.pointer) or self.cursor)
        legend = Rect(side.left, side.bottom - panel.LEGEND_HEIGHT, side.width, panel.LEGEND_HEIGHT)
        panel.draw_legend(canvas, legend, 2)

    def mark_answer(self, canvas: Canvas, answer: Answer, is_right: bool) -> None:
        """Frame a tile, and give it a tick or a cross so that colour is not the only sign."""
        if not isinstance(answer, tuple):
            return
        board, theme = self.view.board, canvas.theme
        colour, size = theme.text if is_right else theme.warning, round(board.camera.tile * 0.46)
        board.draw_cursor(canvas, answer, colour)
        corner = board.camera.pixel((answer[0] - 0.46, answer[1] + 0.46))
        stamp(canvas.surface, badge(size, is_right, colour, theme.background), corner)

    def paint_headline(self, canvas: Canvas, headline: str, colour: Colour) -> Rect:
        """Draw a few words at the top of the panel, and return the room for text beneath them."""
        side = panel.split(canvas.content)[1]
        text = Rect(side.left + 4, side.top + GAP + 34, side.width - 8, 0)
        canvas.text(headline, (text.left, text.top - 22), LARGE, colour, bold=True, width=text.width)
        return text
