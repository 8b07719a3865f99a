"""The guided part of a lesson: the search runs up to a question, and waits for the right answer."""

from collections.abc import Sequence

from game.core.lessons.question import Answer, Position, Question, end_of
from game.i18n.translations import _
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.scenes.learn.asking import AskingScene, worded
from game.ui.scenes.learn.narration import sentence
from game.ui.scenes.learn.quiz import Quiz
from game.ui.theme import BODY, GAP
from game.ui.widgets import Button, Widget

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
