"""One object for each way to play. It says what a run is called, what comes next, and what finishing does.

`Mode` itself is a level or a custom maze, and each of the others says only how it differs. The screens of a
run ask their mode, and never where the maze came from.
"""

from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Protocol

from game.assets import CHAPTER_LENGTH
from game.core.generate.library import GRADES
from game.core.generate.recipe import GENERATED_PUZZLE, LIBRARY_EDITION, Puzzle
from game.core.run import CLIMB, DAILY, FILE, PUZZLE, Run
from game.i18n import phrases
from game.i18n.translations import _
from game.look.scenery import OF_CHAPTER, OF_KIND, Scenery
from game.play.campaign import puzzle_run, puzzle_title, puzzles
from game.play.climb import ClimbStore, Outcome, run_title
from game.play.dealing import fresh_maker
from game.play.screens.climb import deal_climb
from game.play.screens.daily import Calendar, DailyPanel, daily_result_text
from game.play.screens.endless import PLANS
from game.play.screens.picker import PackPlace, back_to_puzzles, go_on_in_pack, place_of
from game.play.sharing import share_text
from game.ui.app import App
from game.ui.board.board import Board
from game.ui.canvas import Canvas
from game.ui.dialogs import Dialog
from game.ui.file_dialogs import SaveAs
from game.ui.input import Action
from game.ui.jobs import wait_for


class RunScreen(Protocol):
    """What a mode may ask of the screen on which its run is played."""

    def begin(self, run: Run, make_mode: "ModeMaker | None" = None) -> None: ...

    def edit(self) -> None: ...

    def go_back(self) -> None:
        """Close it, and whatever has opened above it."""


class Onward(NamedTuple):
    """The button that leads away from a run."""

    label: str
    go: Callable[[], object]
    action: Action = Action.NEW


class Ending(NamedTuple):
    news: str = ""  # a few words beside the score
    milestone: str = ""  # for a banner


class Stat(NamedTuple):
    """A figure in the top bar."""

    label: str
    value: str


class Mode:
    undo_reaches_other_mazes = True  # so that Z takes back an accidental N
    can_be_continued = True
    is_in_editor = False
    is_timed = False  # Then it needs every frame, and its maze is hidden while its clock stands.

    def __init__(self, app: App, run: Run) -> None:
        self.app, self.run, self.origin = app, run, run.origin

    def title(self) -> str:
        return phrases.title(self.origin)

    def subtitle(self) -> str:
        return ""

    def scenery(self) -> Scenery | None:
        return None

    # During the run

    def take_up(self) -> None:
        """The run is about to be played, for the first time or again."""

    @property
    def holds_player(self) -> bool:
        return False

    def update(self, screen: RunScreen, seconds: float) -> None:
        """Only while the window has the focus."""

    def help_was_taken(self) -> None:
        pass

    def stats(self) -> list[Stat]:
        run = self.run
        target = Stat(_("Par") if run.proven else _("Best known"), str(run.par) if run.par >= 0 else "–")
        stats = [Stat(_("Moves"), str(run.moves)), target]
        if self.app.settings.clock:
            stats.append(Stat(_("Time"), phrases.clock_text(self.run.seconds)))
        return stats

    def status(self) -> str:
        return ""

    def draw_on_floor(self, canvas: Canvas, board: Board) -> None:
        pass

    def draw_over_board(self, canvas: Canvas, board: Board) -> None:
        pass

    def onward(self, screen: RunScreen) -> Onward:
        return Onward(_("New maze"), partial(self.next_maze, screen))

    def way_out(self) -> Onward:
        return Onward(_("Menu"), self.app.home, Action.MENU)

    def next_maze(self, screen: RunScreen) -> None:
        kind = self.origin.kind or "normal"
        wait_for(self.app, fresh_maker(self.app.database, kind, self.origin.fog), screen.begin)

    def save_as(self) -> SaveAs:
        name = self.origin.code or self.origin.name or "maze"
        return SaveAs(self.app, self.run.maze, {}, name, origin=self.origin)

    # At the goal

    def finish(self) -> bool:
        """The run has been stored. Say whether the result is to be shown."""
        return True

    def ending(self) -> Ending:
        if milestone := "" if self.run.practice else self.milestone():
            return Ending(milestone, milestone)
        return Ending(_("New best!") if self.app.runs.is_new_best(self.run) else "")

    def milestone(self) -> str:
        return ""

    def onward_from_result(self, screen: RunScreen) -> Onward:
        """It is what Enter does there."""
        return Onward(_("Next"), partial(self.next_maze, screen))

    def result_panel(self) -> DailyPanel | None:
        return None

    def share_text(self) -> str:
        return share_text(self.run, self.title())


class GradedMode(Mode):
    """A puzzle of some kind and grade, as Endless deals, and mostly the daily and the Climb."""

    def scenery(self) -> Scenery | None:
        kind = self.origin.kind
        return OF_KIND[kind.kind] if isinstance(kind, Puzzle) else None

    def take_up(self) -> None:
        if self.origin.edition == LIBRARY_EDITION:
            self.app.histories.mark_seen(self.run.maze)

    def milestone(self) -> str:
        kind = self.origin.kind
        if isinstance(kind, Puzzle) and kind.grade == GRADES[-1] and not self.run.hinted:
            return _("Grade {n} solved!").format(n=kind.grade)
        return ""

    def _kind_name(self) -> str:
        return phrases.kind_name(self.origin.kind) if self.origin.kind else ""


class EndlessMode(GradedMode):
    """One that was chosen from the last tab of the puzzles, or by its code."""

    def take_up(self) -> None:
        super().take_up()
        if self.origin.name in PLANS:
            self.app.change(last_puzzle=self.origin.name)

    def way_out(self) -> Onward:
        return Onward(_("Puzzles"), partial(back_to_puzzles, self.app), Action.MENU)


class DailyMode(GradedMode):
    """It ends the day, and so leads to the calendar and not to another maze."""

    @property
    def _day(self) -> date:
        return date.fromisoformat(self.origin.name)

    def subtitle(self) -> str:
        return self._kind_name()

    def take_up(self) -> None:
        super().take_up()
        # A run begun early, from the code of a friend further east, counts if it goes on on its day.
        if self.run.begun_on and self.run.begun_on < self._day <= date.today():
            self.run.begun_on = date.today()

    def onward(self, screen: RunScreen) -> Onward:
        return Onward(_("Calendar"), self._open_calendar)

    def onward_from_result(self, screen: RunScreen) -> Onward:
        return self.onward(screen)

    def _open_calendar(self) -> None:
        self.app.home()
        self.app.open(Calendar(self.app, self._day))

    def result_panel(self) -> DailyPanel:
        return DailyPanel(self.app.runs)

    def share_text(self) -> str:
        return daily_result_text(self.app, self.origin, self.run)


class ClimbMode(GradedMode):
    """`ActiveRun` settles the rung, because its maze is at stake in any mode, such as by its code."""

    @property
    def _is_at_stake(self) -> bool:
        return ClimbStore(self.app.database).is_at_stake(self.run)

    def title(self) -> str:
        return run_title(self.origin, self._is_at_stake)

    def subtitle(self) -> str:
        return self._kind_name() if self._is_at_stake else ""

    def onward(self, screen: RunScreen) -> Onward:
        if self._is_at_stake:
            return Onward(_("Skip"), partial(self._ask_to_skip, screen))
        return super().onward(screen)

    def _ask_to_skip(self, screen: RunScreen) -> None:
        def skip() -> None:
            ClimbStore(self.app.database).settle(self.run, Outcome.SKIP)
            self.next_maze(screen)

        text = _("Skipping moves you down a rung.")
        self.app.open(Dialog(self.app, _("Skip this maze?"), text, {_("Skip"): skip}))

    def next_maze(self, screen: RunScreen) -> None:
        deal_climb(self.app, screen.begin)

    def share_text(self) -> str:
        return share_text(self.run, " · ".join(filter(None, [phrases.title(self.origin), self._kind_name()])))


class CampaignMode(Mode):
    undo_reaches_other_mazes = False

    @property
    def _chapter(self) -> int | None:
        """Counted from 0. A stored run may be of a puzzle that this release does not have."""
        if self.origin.name not in puzzles():
            return None
        return list(puzzles()).index(self.origin.name) // CHAPTER_LENGTH

    def subtitle(self) -> str:
        return puzzle_title(self.origin.name)

    def scenery(self) -> Scenery | None:
        return None if self._chapter is None else OF_CHAPTER[self._chapter]

    def take_up(self) -> None:
        self.app.change(last_puzzle=self.origin.name)

    def way_out(self) -> Onward:
        return Onward(_("Puzzles"), partial(back_to_puzzles, self.app), Action.MENU)

    def onward(self, screen: RunScreen) -> Onward:
        return super().onward_from_result(screen)

    def onward_from_result(self, screen: RunScreen) -> Onward:
        def end_campaign() -> None:
            back_to_puzzles(self.app)
            self.app.tell(_("That was the last puzzle. Well done! Are there any stars left to win?"))

        if self.origin.name == list(puzzles())[-1]:
            return Onward(_("Finish"), end_campaign)
        return super().onward_from_result(screen)

    def next_maze(self, screen: RunScreen) -> None:
        name = dict(pairwise(puzzles())).get(self.origin.name, next(iter(puzzles())))
        wait_for(self.app, lambda report: puzzle_run(name), screen.begin)

    def milestone(self) -> str:
        if self._chapter is None:
            return ""
        first = self._chapter * CHAPTER_LENGTH
        in_chapter = list(puzzles())[first : first + CHAPTER_LENGTH]
        solved = [record.origin.name for record in self.app.runs.of_level(PUZZLE)]
        if solved.count(self.origin.name) == 1 and set(in_chapter) <= set(solved):
            return _("Chapter {n} complete!").format(n=self._chapter + 1)
        return ""


class OwnMazeMode(Mode):
    """A maze from a file, or from the code of one."""

    def save_as(self) -> SaveAs:
        return SaveAs(self.app, self.run.maze, {}, phrases.title_of(self.origin) or "maze")


class PackMode(OwnMazeMode):
    def __init__(self, app: App, run: Run, place: PackPlace) -> None:
        super().__init__(app, run)
        self._place = place

    def onward(self, screen: RunScreen) -> Onward:
        label = _("Finish") if self._place.is_last else _("Next")
        return Onward(label, partial(go_on_in_pack, self.app, self._place))

    def onward_from_result(self, screen: RunScreen) -> Onward:
        return self.onward(screen)


class EditorTest(OwnMazeMode):
    """A run of the maze in the editor, which is the screen below."""

    is_in_editor = True

    def onward(self, screen: RunScreen) -> Onward:
        return Onward(_("Back to the editor"), screen.go_back, Action.EDIT)

    def onward_from_result(self, screen: RunScreen) -> Onward:
        return self.onward(screen)


MODES = {
    GENERATED_PUZZLE: EndlessMode,
    DAILY: DailyMode,
    CLIMB: ClimbMode,
    PUZZLE: CampaignMode,
    FILE: OwnMazeMode,
}
ModeMaker = Callable[[App, Run], Mode]


def mode_of(app: App, run: Run) -> Mode:
    if place := place_of(app.facts, run):
        return PackMode(app, run, place)
    return MODES.get(run.origin.level, Mode)(app, run)
