"""The quiz that ends a lesson. Each question has one try, and then the search shows its answer."""

from collections.abc import Callable, Sequence
from random import getrandbits

from pygame import Rect

from game.core.lessons.course import LESSONS
from game.core.lessons.question import Answer, Question
from game.i18n.translations import _
from game.storage.facts import Fact
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.scene import Scene
from game.ui.scenes.learn import panel
from game.ui.scenes.learn.asking import AskingScene, answer_text, worded
from game.ui.scenes.learn.checking.screen import CheckProgram
from game.ui.theme import BODY, DISPLAY, GAP, SMALL
from game.ui.widgets import Button, Widget

SCORE_HEIGHT = 72


def best_score(app: App, name: str) -> int | None:
    score = app.facts.get(Fact.LESSON, name)
    return score if isinstance(score, int) else None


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

    def _go_on(self) -> None:
        following = list(LESSONS)[list(LESSONS).index(self.name) + 1 :]
        self.app.back()
        self.app.open(self._open_lesson(following[0]) if following else CheckProgram(self.app))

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
        theme, side = canvas.theme, panel.split(canvas.content)[1]
        box = Rect(
            side.left, side.bottom - panel.LEGEND_HEIGHT - GAP - SCORE_HEIGHT, side.width, SCORE_HEIGHT
        )
        canvas.panel(box, edge=theme.line)
        best = score_text(self.name, best_score(self.app, self.name) or 0)
        canvas.text(_("Your score"), (box.left + 16, box.centery - 12), bold=True)
        canvas.text(
            _("Best: {score}").format(score=best), (box.left + 16, box.centery + 12), SMALL, theme.muted
        )
        at = box.right - 16, box.centery
        canvas.text(
            score_text(self.name, self.score), at, DISPLAY, theme.accent, anchor="midright", bold=True
        )
