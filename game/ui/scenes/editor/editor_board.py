"""The maze in the editor, with its shortest route, the floor that can't be reached and the idle tiles."""

from pygame import Rect

from game.core.editing import lone_portals
from game.core.maze import Maze, Tile
from game.core.rules import Rules
from game.core.search.puzzle_survey import PuzzleSurvey
from game.core.search.reachability import Reachability
from game.i18n.translations import _, ngettext
from game.ui.art import sprites
from game.ui.art.strokes import stamp
from game.ui.board.board import Board
from game.ui.board.links import Links
from game.ui.board.routes import draw_route
from game.ui.canvas import Canvas
from game.ui.scenes.common.hud import LOWER, UPPER
from game.ui.theme import BODY, GAP, HEADING, MARGIN, SMALL, mix

STATES_A_FRAME = 1200
DETAILS_WIDTH = 150  # what the editor writes on the left of the remarks


class EditorBoard:
    def __init__(self, maze: Maze) -> None:
        self.board = Board(Rules(maze))
        self.board.shows_player, self.board.camera.overview = False, True
        self.reachability = Reachability(maze)
        self.survey: PuzzleSurvey | None = None  # It begins once par is known.
        self._route, self._par = Links(maze), 0

    @property
    def is_working(self) -> bool:
        return not self.reachability.complete or (self.survey is not None and not self.survey.complete)

    def show(self, maze: Maze) -> None:
        if maze is not self.reachability.maze:
            self.board.change_to(maze)
            self.reachability, self.survey = Reachability(maze), None
        if not self.reachability.complete:
            self.reachability.advance(STATES_A_FRAME)
            steps = list(self.board.rules.follow(self.reachability.route or ""))
            self._route, self._par = Links(maze, steps), sum(made.cost for made in steps)
            if self.reachability.complete and steps:
                self.survey = PuzzleSurvey(self.board.rules, steps)
        if self.survey:
            self.survey.advance(STATES_A_FRAME)

    def draw(self, canvas: Canvas, area: Rect, cursor: Tile | None) -> None:
        board, theme = self.board, canvas.theme
        with board.drawing(canvas, area):
            size, (rows, columns) = max(3, round(board.camera.tile * 0.5)), board.camera.visible()
            cross = sprites.cross(size, mix(theme.floor, theme.warning, 0.8))
            spots = (tile for tile in self.reachability.unreachable if tile[0] in rows and tile[1] in columns)
            canvas.surface.blits(
                [(cross, (x - size // 2, y - size // 2)) for x, y in map(board.camera.pixel, spots)], False
            )
            draw_route(canvas.surface, board.camera, theme, self._route)
        self._draw_idle_tiles(canvas)
        board.draw_cursor(canvas, cursor, theme.accent)
        self._draw_verdict(canvas)

    def _draw_idle_tiles(self, canvas: Canvas) -> None:
        camera = self.board.camera
        ring = sprites.ring(max(5, round(camera.tile * 1.05)), canvas.theme.warning, 0.07)
        for at in map(camera.pixel, self.survey.idle if self.survey else []):
            if camera.view.collidepoint(at):
                stamp(canvas.surface, ring, at)

    def _draw_verdict(self, canvas: Canvas) -> None:
        reachability, theme, right = self.reachability, canvas.theme, canvas.area.right - MARGIN
        if reachability.route:
            verdict, colour = _("Par {par}").format(par=self._par), theme.text
        elif reachability.has_too_many_states:
            verdict, colour = _("Par can't be proved"), theme.warning
        elif reachability.complete:
            verdict, colour = _("No route"), theme.warning
        else:
            verdict, colour = "…", theme.muted
        taken = canvas.text(verdict, (right, UPPER), HEADING, colour, anchor="midright", bold=True)
        if self.survey and self.survey.waypoints is not None:
            depth = ngettext("{n} waypoint", "{n} waypoints", self.survey.waypoints)
            canvas.text(depth, (right - taken - GAP, UPPER + 2), BODY, theme.muted, anchor="midright")
        remarks, room = "  ·  ".join(self.remarks()), right - MARGIN - DETAILS_WIDTH
        canvas.text(remarks, (right, LOWER), SMALL, theme.warning, anchor="midright", width=room)

    def remarks(self) -> list[str]:
        reachability, survey = self.reachability, self.survey
        remarks = [
            _("portal {symbol} needs a twin").format(symbol=portal)
            for portal in lone_portals(reachability.maze)[:1]
        ]
        if reachability.has_too_many_states:
            remarks.append(_("too many positions to play: use fewer crates, or less room"))
        if lost := len(reachability.unreachable):
            remarks.append(ngettext("× {n} tile can't be reached", "× {n} tiles can't be reached", lost))
        if survey and survey.idle:
            remarks.append(
                ngettext("○ {n} tile changes nothing", "○ {n} tiles change nothing", len(survey.idle))
            )
        if survey and survey.complete and not (survey.tried_every_tile or reachability.has_too_many_states):
            remarks.append(_("not every tile was tried"))
        return remarks
