"""What the first runs teach: the rule of each tile when it is first met, and tips, one at a time."""

from collections.abc import Iterator

from pygame import Rect

from game.core.rules import OPPOSITE
from game.core.run import Run
from game.core.tiles import kinds_among
from game.i18n.translations import _
from game.storage.facts import Fact
from game.ui.app import App
from game.ui.board.demo import Demo
from game.ui.canvas import Canvas
from game.ui.input import Action
from game.ui.layout import GAP, SMALL
from game.ui.widgets import cells

TIP_SECONDS = 8.0
READING_SECONDS = 1.5  # a tip or a rule that vanishes sooner has not been seen, and comes again
STEPS_BEFORE_RUNNING = 8
DEMO_TILE, LARGE_DEMO_TILE, RULE_GAP = 25, 31, 5


def _remember(app: App, seen: set[str], name: str) -> None:
    if name not in seen:
        seen.add(name)
        app.facts.keep(Fact.TIP, name)


class NewRules:
    """The rules of a maze's new tiles. They are all shown at once, and stay below it while it is played."""

    def __init__(self, app: App, run: Run) -> None:
        self.maze, self._app = run.maze, app
        self._seen = set(app.facts.of(Fact.TIP))
        self.demos = [Demo(kind) for kind in kinds_among(run.maze.specials) if kind.id not in self._seen]
        self._seconds_shown = 0.0

    def update(self, seconds: float) -> None:
        self._seconds_shown += seconds
        for demo in self.demos:
            if self._seconds_shown >= READING_SECONDS * len(self.demos):
                _remember(self._app, self._seen, demo.kind.id)
            if not self._app.settings.reduced_motion:
                demo.update(seconds)

    @property
    def moving(self) -> bool:
        return not self._app.settings.reduced_motion and any(demo.is_playing for demo in self.demos)

    @property
    def _tile(self) -> int:
        return LARGE_DEMO_TILE if len(self.demos) == 1 else DEMO_TILE

    @property
    def height(self) -> int:
        return (self._tile + RULE_GAP) * len(self.demos) + 16 if self.demos else 0

    def draw(self, canvas: Canvas) -> None:
        if not self.demos:
            return
        strip = self._tile * max(demo.board.maze.width for demo in self.demos)
        widest = max(canvas.measure(_(demo.kind.rule), SMALL) for demo in self.demos)
        panel = Rect(0, 0, min(strip + widest + 4 * GAP, canvas.area.width - 16), self.height - 4)
        panel.midbottom = canvas.stage.midbottom
        canvas.panel(panel, canvas.theme.panel, canvas.theme.line)
        for demo, row in zip(
            self.demos, cells(panel.inflate(-2 * GAP, -12), 1, len(self.demos), 0), strict=True
        ):
            demo.draw(canvas, Rect(row.left, row.centery - self._tile // 2, strip, self._tile))
            at, room = (row.left + strip + GAP, row.centery), row.width - strip - GAP
            canvas.text(_(demo.kind.rule), at, SMALL, width=room)


class Tips:
    def __init__(self, app: App) -> None:
        self.text, self.seconds_left = "", 0.0
        self._app, self._name = app, ""
        self._has_finished_one = False
        self._seen: set[str] = set()

    def start_run(self) -> None:
        self.text, self.seconds_left = "", 0.0
        self._has_finished_one = self._app.runs.any_finished()
        self._seen = set(self._app.facts.of(Fact.TIP))

    def update(self, seconds: float, run: Run) -> None:
        """Call this only while a tip can be seen, so that none is used up unread."""
        self.seconds_left = max(0.0, self.seconds_left - seconds)
        if self.text and self.seconds_left <= TIP_SECONDS - READING_SECONDS:
            _remember(self._app, self._seen, self._name)
        if not self.seconds_left:
            unseen = (tip for tip in self._due(run) if tip[0] not in self._seen)
            self._name, self.text = next(unseen, ("", ""))
            self.seconds_left = TIP_SECONDS if self.text else 0

    def _due(self, run: Run) -> Iterator[tuple[str, str]]:
        """The name and text of each tip that would be of use now, the most urgent first.

        None may be false of this maze, or say more of its route than the player can see.
        """
        controls, is_plain = self._app.controls, not run.maze.specials
        if run.proven and not (self._has_finished_one or run.steps):
            if controls.on_gamepad:
                yield "walk", _("Walk to G with the D-pad. Par is the shortest route: can you match it?")
            yield "walk", _("Walk to G with the arrow keys. Par is the shortest route: can you match it?")
        has_turned_back = len(run.steps) > 1 and run.steps[-2].move == OPPOSITE[run.steps[-1].move]
        if run.moves > run.par >= 0 or (is_plain and has_turned_back):
            text = _("{key} takes moves back, and off the count.")
            yield "undo", text.format(key=controls.label(Action.UNDO))
        if is_plain and len(run.steps) >= STEPS_BEFORE_RUNNING:
            key = controls.label(Action.CONFIRM) if controls.on_gamepad else "Shift"
            yield "run", _("Hold {key} with a direction to run to the next fork.").format(key=key)
        if not (run.proven or run.guide.is_thinking):
            yield "best known", _("Here nobody can be sure of the shortest route. Can you find the best yet?")
        if self._has_finished_one and not run.steps:
            if not controls.on_gamepad:
                yield "sketch", _("Drag from your figure to sketch a route, and count it before you walk it.")
            if is_plain and len(run.maze.goals) == 1:
                yield "par", _("Each move away from G has to be walked back, so it costs two.")

    def draw(self, canvas: Canvas) -> None:
        line = canvas.status_line
        pill = Rect(0, 0, min(canvas.measure(self.text, SMALL) + 32, canvas.area.width - 16), line.height - 2)
        pill.center = line.center
        canvas.panel(pill, canvas.theme.raised, canvas.theme.accent, radius=13)
        canvas.text(self.text, pill.center, SMALL, anchor="center", width=pill.width - 20)
