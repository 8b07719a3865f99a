"""Taking a lesson: the search runs up to a question, and waits for the answer."""

import math
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from game.core.maze import Tile
from game.core.rules import beside
from game.core.search.trace import Trace
from game.i18n.translations import _
from game.ui.app import App
from game.ui.art.sheet import Point
from game.ui.canvas import Canvas
from game.ui.input.actions import DIRECTIONS, Action, Press
from game.ui.scene import Scene
from game.ui.scenes.learn import panel
from game.ui.scenes.learn.lessons import LESSONS, Question, judge_tile
from game.ui.scenes.learn.narration import sentence
from game.ui.scenes.learn.search_view import SearchView
from game.ui.theme import BODY, GAP, LARGE, ROW
from game.ui.widgets import Button, Widget, arranged

BEAT_SECONDS, MAX_WAIT_SECONDS = 0.5, 3.0
PRAISE_SECONDS = 2.0


class LessonScreen(Scene):
    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.name, self.lesson = name, LESSONS[name]
        self._trace = Trace(self.lesson.maze).advance()
        self.questions = list(self.lesson.questions(self._trace))
        self.view = SearchView(self._trace)
        self.answered = 0
        self.cursor = self._trace.maze.start
        self.reason = ""  # why the last answer was wrong
        self._beat = self._praise_left = 0.0
        self._run_to_next_question()

    @property
    def question(self) -> Question | None:
        """The current question. It is None while the search is running and after the last answer."""
        is_there = self._beat >= self._target and self.answered < len(self.questions)
        return self.questions[self.answered] if is_there else None

    @property
    def done(self) -> bool:
        return self.answered == len(self.questions)

    def _run_to_next_question(self) -> None:
        if not self.done and (moment := self.questions[self.answered].moment).trace is not self._trace:
            self._trace, self._beat = moment.trace, 0
        self._target = len(self._trace) - 1 if self.done else self.questions[self.answered].moment.beat
        self._pace = max(1 / BEAT_SECONDS, (self._target - self._beat) / MAX_WAIT_SECONDS)
        self._beat = min(self._target, self._beat + 1)
        if not self.done and (moment := self.questions[self.answered].moment).current is not None:
            self.cursor = moment.tile_of(moment.current)

    def _answer(self, reason: str) -> None:
        self.reason = reason
        self.app.sounds.play("bump" if reason else "hint")
        if not reason:
            was_a_choice = len(self.questions[self.answered].choices) != 1
            self._praise_left = PRAISE_SECONDS * was_a_choice
            self.answered += 1
            self._run_to_next_question()
        if self.done and self.name not in self.app.settings.lessons_done:
            self.app.change(lessons_done=[*self.app.settings.lessons_done, self.name])

    def _pick(self, tile: Tile) -> None:
        if self.question and self.question.judge:
            self.cursor = tile
            self._answer(judge_tile(self.question, tile))

    @property
    def _picking(self) -> bool:
        return not self.done and not (self.question and self.question.choices)

    def press(self, press: Press) -> None:
        if self._picking and press.action in DIRECTIONS:
            self.cursor = self._trace.maze.clamp(beside(self.cursor, DIRECTIONS[press.action]))
        elif self._picking and press.action is Action.CONFIRM:
            self._pick(self.cursor)
        else:
            super().press(press)

    def handle(self, event: pygame.event.Event) -> bool:
        """Let the player type a numeric answer as well as choose it."""
        typed = pygame.key.name(event.key).strip("[]") if event.type == pygame.KEYDOWN else ""
        if self.question and typed.isdigit() and typed in self.question.choices:
            self._answer(self.question.choices[typed])
            return True
        return super().handle(event)

    def click(self, at: Point) -> None:
        chips = (
            self.view.moment.tile_of(entry)
            for entry, chip in self.view.chips.items()
            if chip.collidepoint(at)
        )
        if tile := self.view.board.tile_at(self.app.canvas, at) or next(chips, None):
            self._pick(tile)

    def update(self, seconds: float) -> None:
        self._praise_left = max(0, self._praise_left - seconds)
        self._beat = min(self._target, self._beat + seconds * self._pace)
        self.view.update(self.app.animated(seconds))

    def rest(self) -> float:
        return 0 if self._beat < self._target or self.view.moving else self._praise_left or math.inf

    def _areas(self, canvas: Canvas) -> tuple[Rect, Rect]:
        return panel.split(canvas.content)

    def _next_lesson(self) -> None:
        self.app.back()
        self.app.open(LessonScreen(self.app, list(LESSONS)[list(LESSONS).index(self.name) + 1]))

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        side, back = self._areas(canvas)[1], self.button(Action.BACK, self.app.back, quiet=not self.done)
        if self.done and self.name != list(LESSONS)[-1]:
            return self.footer(canvas, Button("next", _("Next lesson"), self._next_lesson), back)
        if not (self.question and self.question.choices):
            return self.footer(canvas, back)
        buttons = [
            Button(text, text, partial(self._answer, why)) for text, why in self.question.choices.items()
        ]
        columns = 4 if self.question.asked else 1
        height = len(buttons) // columns * (ROW + 6) - 6
        area = Rect(side.left, side.bottom - panel.LEGEND_HEIGHT - GAP - height, side.width, height)
        return [*arranged(buttons, area, columns, gap=6), *self.footer(canvas, back)]

    def status(self) -> str:
        if self.question and self.question.judge:
            key = self.app.controls.label(Action.CONFIRM)
            return _("Click a tile, or move the frame to it and press {key}.").format(key=key)
        return ""

    def paint(self, canvas: Canvas) -> None:
        (area, side), theme, question = self._areas(canvas), canvas.theme, self.question
        title = f"{list(LESSONS).index(self.name) + 1}  {_(self.lesson.title)}"
        self.heading(canvas, title, f"{self.answered} / {len(self.questions)}")
        self.view.show(self._trace, int(self._beat), smoothly=not self.app.settings.reduced_motion)
        self.view.draw(canvas, area, asked=question.asked if question else None)
        if question and question.judge:
            self.view.board.draw_cursor(canvas, self.view.board.tile_at(canvas, self.pointer) or self.cursor)

        text = Rect(side.left + 4, side.top + GAP, side.width - 8, 0)
        if (self.done or self._praise_left) and not self.reason:
            praise = _("Lesson done!") if self.done else _("Right!")
            canvas.text(praise, (text.left, text.top + 12), LARGE, theme.accent, bold=True)
        text.top += 34
        if question:
            text.top = canvas.paragraph(question.prompt, text, BODY + 1) + GAP
            canvas.paragraph(self.reason, text, BODY, theme.warning)
        elif self.done:
            canvas.paragraph(_(self.lesson.takeaway), text, BODY + 1)
        else:
            canvas.paragraph(sentence(self.view.moment), text, BODY, theme.muted)
        panel.draw_legend(
            canvas, Rect(side.left, side.bottom - panel.LEGEND_HEIGHT, side.width, panel.LEGEND_HEIGHT), 2
        )
