"""How much is made of a finished run: its sound, its confetti and, for a milestone, a banner."""

from typing import NamedTuple

from pygame import Rect

from game.assets import CHAPTER_LENGTH
from game.core.generate.library import GRADES
from game.core.generate.recipe import Puzzle
from game.core.play.run import PUZZLE, Run
from game.i18n.translations import _
from game.storage.runs import RunStore
from game.ui.art import sprites
from game.ui.board import confetti
from game.ui.canvas import Canvas
from game.ui.mazes import puzzles
from game.ui.sound import Effect
from game.ui.theme import HEADING

FEWEST_PIECES, PIECES_A_MOVE, MOST_PIECES = 12, 3, 140
BURST_GAP, MILESTONE_BURSTS = 0.45, 3
PAUSE_SECONDS, BANNER_SECONDS, UNFOLD_SECONDS = 1.2, 2.8, 0.2


class Celebration(NamedTuple):
    sound: Effect
    pieces: int = 0  # in each burst of confetti
    bursts: int = 0
    milestone: str = ""

    @property
    def pause(self) -> float:
        """The seconds before the replay begins."""
        return BANNER_SECONDS if self.milestone else PAUSE_SECONDS

    @property
    def seconds(self) -> float:
        return confetti.SECONDS + BURST_GAP * (self.bursts - 1) if self.bursts else self.pause

    def draw(self, canvas: Canvas, age: float) -> None:
        for burst in range(self.bursts):
            if 0 <= (burst_age := age - burst * BURST_GAP) < confetti.SECONDS:
                confetti.draw_confetti(canvas, burst_age, self.pieces, seed=burst)
        if self.milestone and age < BANNER_SECONDS:
            _draw_banner(canvas, self.milestone, min(1, min(age, BANNER_SECONDS - age) / UNFOLD_SECONDS))


def celebration_of(run: Run, runs: RunStore) -> Celebration:
    """The run has already been stored."""
    if milestone := _milestone(run, runs):
        return Celebration("fanfare", MOST_PIECES, MILESTONE_BURSTS, milestone)
    if run.stars == 3:
        return Celebration("par", min(MOST_PIECES, FEWEST_PIECES + PIECES_A_MOVE * run.par), bursts=1)
    return Celebration("finish")


def _milestone(run: Run, runs: RunStore) -> str:
    origin, kind = run.origin, run.origin.kind
    if run.practice:
        return ""
    if isinstance(kind, Puzzle) and kind.grade == GRADES[-1] and not run.hinted:
        return _("Grade {n} solved!").format(n=kind.grade)
    if origin.level != PUZZLE or origin.name not in puzzles():
        return ""
    names, solved = list(puzzles()), [record.origin.name for record in runs.of_level(PUZZLE)]
    chapter = names.index(origin.name) // CHAPTER_LENGTH
    in_chapter = names[chapter * CHAPTER_LENGTH : (chapter + 1) * CHAPTER_LENGTH]
    if solved.count(origin.name) == 1 and set(in_chapter) <= set(solved):
        return _("Chapter {n} complete!").format(n=chapter + 1)
    return ""


def _draw_banner(canvas: Canvas, text: str, unfolded: float) -> None:
    theme, size = canvas.theme, HEADING * 1.3
    rect = Rect(0, 0, round((canvas.measure(text, size, bold=True) + 170) * unfolded) + 24, 84)
    rect.center = canvas.stage.center
    canvas.panel(rect, theme.panel, theme.star, width=3, radius=20)
    if unfolded == 1:
        canvas.text(text, rect.center, size, anchor="center", bold=True)
        for x in (rect.left + 50, rect.right - 50):
            canvas.stamp(sprites.star(canvas.px(44), theme.star, True), (x, rect.centery))
