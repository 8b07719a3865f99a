"""The screens of a lesson and of its quiz."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from random import getrandbits

import pygame
from pygame import Rect

from game.core.maze import Tile
from game.core.messages import Message
from game.core.rules import beside
from game.i18n.phrases import tile_text
from game.i18n.translations import _, explain
from game.learn.lessons import LESSONS
from game.learn.questions import Answer, Position, Question, end_of
from game.learn.screens.narration import LEGEND_HEIGHT, draw_legend, sentence, split_for_panel
from game.learn.screens.search_view import SearchView
from game.look.themes import Colour
from game.storage.facts import Fact
from game.ui.app import App
from game.ui.art import shapes
from game.ui.art.fonts import rendered
from game.ui.art.shapes import stamp
from game.ui.art.sheet import Point, Sheet
from game.ui.canvas import Canvas
from game.ui.input import DIRECTIONS, Action, Press
from game.ui.layout import BODY, DISPLAY, GAP, LARGE, ROW, SMALL
from game.ui.scene import Scene
from game.ui.widgets import Button, Widget, arranged

# What a lesson and its quiz share: a search that runs up to a question, and the ways to answer it.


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
        side, columns = (
            split_for_panel(canvas, canvas.content)[1],
            4 if isinstance(question.answer, int) else 1,
        )
        height = len(buttons) // columns * (ROW + 6) - 6
        area = Rect(side.left, side.bottom - LEGEND_HEIGHT - GAP - height, side.width, height)
        return arranged(buttons, area, columns, gap=6)

    def status(self) -> str:
        if not self._picking:
            return ""
        key = self.app.controls.label(Action.CONFIRM)
        return _("Click a tile, or move the frame to it and press {key}.").format(key=key)

    def paint_search(self, canvas: Canvas, progress: str, route_to: Tile | None = None) -> None:
        """Draw the heading, the maze with the open question's marks, and the legend."""
        (area, side), question, board = (
            split_for_panel(canvas, canvas.content),
            self.question,
            self.view.board,
        )
        self.heading(canvas, f"{list(LESSONS).index(self.name) + 1}  {_(self.lesson.title)}", progress)
        self.view.show(self._target.trace, int(self._beat), smoothly=not self.app.settings.reduced_motion)
        marked = question.marked if question else ()
        hidden = next(filter(self._target.has_reached, marked), None)
        self.view.draw(canvas, area, pointed=route_to, asked=hidden)
        for tile in marked:
            if tile != hidden:
                size, at = round(board.camera.tile * 0.7), board.camera.pixel(tile)
                stamp(canvas.surface, shapes.disc(size, canvas.theme.text), at)
                stamp(canvas.surface, rendered("?", size * 2 // 3, True, canvas.theme.background), at)
        if self._picking:
            board.draw_cursor(canvas, board.tile_at(canvas, self.pointer) or self.cursor)
        legend = Rect(side.left, side.bottom - LEGEND_HEIGHT, side.width, LEGEND_HEIGHT)
        draw_legend(canvas, legend, 2)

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
        side = split_for_panel(canvas, canvas.content)[1]
        text = Rect(side.left + 4, side.top + GAP + 34, side.width - 8, 0)
        canvas.text(headline, (text.left, text.top - 22), LARGE, colour, bold=True, width=text.width)
        return text


# The quiz that ends a lesson. Each question has one try, and then the search shows its answer.


SCORE_HEIGHT = 72


def score_text(name: str, score: int) -> str:
    return f"{score} / {len(LESSONS[name].quiz_plan)}"


class Quiz(AskingScene):
    def __init__(self, app: App, name: str, open_lesson: Callable[[str], Scene]) -> None:
        super().__init__(app, name)
        self._open_lesson = open_lesson
        self._begin()

    def _begin(self) -> None:
        self.questions = self.lesson.quiz(getrandbits(32))
        self.answers: list[Answer] = []
        self._turn_to(0)

    def _turn_to(self, number: int) -> None:
        self.number, self.focus = number, ""
        self.jump_to(self.questions[number].position)

    @property
    def question(self) -> Question | None:
        return self.questions[self.number] if self.number == len(self.answers) else None

    @property
    def score(self) -> int:
        return sum(
            answer == asked.answer for answer, asked in zip(self.answers, self.questions, strict=False)
        )

    def answer(self, question: Question, answer: Answer) -> None:
        self.answers.append(answer)
        self.app.sounds.play("hint" if answer == question.answer else "bump")
        self.run_to(question.solution or question.position)
        self.focus = ""
        if self._is_over:
            self.app.facts.keep_greatest(Fact.LESSON, self.name, self.score)
            best = self.app.facts.get(Fact.LESSON, self.name)
            self._best = best if isinstance(best, int) else self.score

    def _go_on(self) -> None:
        following = list(LESSONS)[list(LESSONS).index(self.name) + 1 :]
        self.app.back()
        if following:
            self.app.open(self._open_lesson(following[0]))
        else:
            self.app.go.to("check")

    @property
    def _is_last_lesson(self) -> bool:
        return self.name == list(LESSONS)[-1]

    @property
    def _is_over(self) -> bool:
        return len(self.answers) == len(self.questions)

    def status(self) -> str:
        if self._is_over and self._is_last_lesson:
            return _(
                "Now write breadth-first search yourself. Meiro gives you a starter file, and checks it."
            )
        return super().status()

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        if self.question:
            back = self.button(Action.BACK, self.app.back, quiet=True)
            return [*self.choice_buttons(canvas), *self.footer(canvas, back)]
        if not self._is_over:
            onward = Button("next", _("Next question"), lambda: self._turn_to(self.number + 1))
            return self.footer(canvas, onward, self.back_button())
        label = _("Write the program") if self._is_last_lesson else _("Next lesson")
        again = Button("again", _("New questions"), self._begin)
        return self.footer(canvas, Button("next", label, self._go_on), again, self.back_button())

    def paint(self, canvas: Canvas) -> None:
        theme, question = canvas.theme, self.questions[self.number]
        progress = _("Question {n} of {all}").format(n=self.number + 1, all=len(self.questions))
        self.paint_search(canvas, progress, None if self.question or self.running else question.route_to)
        if self.question:
            text = self.paint_headline(canvas, _("Quiz"), theme.muted)
            canvas.paragraph(worded(question.prompt), text, BODY + 1)
            return
        given = self.answers[self.number]
        is_right = given == question.answer
        headline, colour = (_("Right!"), theme.accent) if is_right else (_("Not quite"), theme.warning)
        text = self.paint_headline(canvas, headline, colour)
        text.top = canvas.paragraph(worded(question.prompt), text, BODY - 1, theme.muted) + GAP // 2
        right = _("Answer: {answer}").format(answer=answer_text(question.answer))
        text.top = canvas.paragraph(right, text, BODY + 1) + GAP // 2
        if not is_right:
            text.top = canvas.paragraph(worded(question.why_not(given)), text, BODY, theme.warning)
            self.mark_answer(canvas, given, is_right=False)
        self.mark_answer(canvas, question.route_to or question.answer, is_right=True)
        if self._is_over:
            self._paint_score(canvas)

    def _paint_score(self, canvas: Canvas) -> None:
        theme, side = canvas.theme, split_for_panel(canvas, canvas.content)[1]
        box = Rect(side.left, side.bottom - LEGEND_HEIGHT - GAP - SCORE_HEIGHT, side.width, SCORE_HEIGHT)
        canvas.panel(box, edge=theme.line)
        best = score_text(self.name, self._best)
        canvas.text(_("Your score"), (box.left + 16, box.centery - 12), bold=True)
        canvas.text(
            _("Best: {score}").format(score=best), (box.left + 16, box.centery + 12), SMALL, theme.muted
        )
        at = box.right - 16, box.centery
        canvas.text(
            score_text(self.name, self.score), at, DISPLAY, theme.accent, anchor="midright", bold=True
        )


# The guided part of a lesson: the search runs up to a question, and waits for the right answer.


PRAISE_SECONDS = 2.0


class LessonScreen(AskingScene):
    def __init__(self, app: App, name: str) -> None:
        super().__init__(app, name)
        self.questions = self.lesson.guided_questions()
        self.answered = 0
        self.mistake: Answer | None = None  # the last answer, if it was wrong
        self._praise_left = 0.0
        self.jump_to(Position(self.questions[0].position.trace, 0))
        self.run_to(self.questions[0].position)

    @property
    def question(self) -> Question | None:
        return None if self.running or self.done else self.questions[self.answered]

    @property
    def done(self) -> bool:
        return self.answered == len(self.questions)

    def answer(self, question: Question, answer: Answer) -> None:
        is_right = answer == question.answer
        self.mistake = None if is_right else answer
        self.app.sounds.play("hint" if is_right else "bump")
        self._praise_left = PRAISE_SECONDS if is_right and len(question.options) > 1 else 0.0
        if is_right:
            self.answered += 1
            self.focus = ""
            self.run_to(
                end_of(question.position.trace) if self.done else self.questions[self.answered].position
            )

    def update(self, seconds: float) -> None:
        self._praise_left = max(0, self._praise_left - seconds)
        super().update(seconds)

    def rest(self) -> float:
        if self._praise_left:
            return min(super().rest(), self._praise_left)
        return super().rest()

    def _begin_quiz(self) -> None:
        self.app.back()
        self.app.open(Quiz(self.app, self.name, open_lesson=lambda name: LessonScreen(self.app, name)))

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        back = self.button(Action.BACK, self.app.back, quiet=not self.done)
        if self.done:
            return self.footer(canvas, Button("quiz", _("Take the quiz"), self._begin_quiz), back)
        skip_key = Action.OVERVIEW if self.app.controls.on_gamepad else Action.NEW  # A gamepad has no NEW.
        skip = self.button(skip_key, self._begin_quiz, _("Skip to the quiz"), quiet=True)
        return [*self.choice_buttons(canvas), *self.footer(canvas, skip, back)]

    def paint(self, canvas: Canvas) -> None:
        theme, question = canvas.theme, self.question
        self.paint_search(canvas, f"{self.answered} / {len(self.questions)}")
        praise = _("Right!") if self._praise_left else ""
        text = self.paint_headline(canvas, _("Remember") if self.done else praise, theme.accent)
        if question:
            text.top = canvas.paragraph(worded(question.prompt), text, BODY + 1) + GAP
            if self.mistake is not None:
                canvas.paragraph(worded(question.why_not(self.mistake)), text, BODY, theme.warning)
                self.mark_answer(canvas, self.mistake, is_right=False)
        elif self.done:
            canvas.paragraph(_(self.lesson.takeaway), text, BODY + 1)
        else:
            canvas.paragraph(sentence(self.view.snapshot), text, BODY, theme.muted)


# The badges that a lesson puts on an answer. They differ in shape as well as colour.


TICK = [[(-0.22, 0.02), (-0.06, 0.18), (0.23, -0.16)]]
CROSS = [[(-0.17, -0.17), (0.17, 0.17)], [(-0.17, 0.17), (0.17, -0.17)]]


@lru_cache(maxsize=8)
def badge(size: int, is_right: bool, colour: Colour, ink: Colour) -> pygame.Surface:
    sheet = Sheet(size)
    sheet.paint(sheet.circle(0, 0, 0.48), colour)
    for points in TICK if is_right else CROSS:
        sheet.paint(sheet.stroke(points, 0.065), ink)
    return sheet.surface()
