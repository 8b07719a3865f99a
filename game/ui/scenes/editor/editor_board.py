"""The maze in the editor, with its shortest route and the floor that can't be reached."""

from pygame import Rect

from game.core.editing import lone_portals
from game.core.maze import Maze, Tile
from game.core.rules import follow
from game.core.search.reachability import Survey
from game.i18n.translations import _, ngettext
from game.ui.art import sprites
from game.ui.board.board import Board
from game.ui.board.links import Links
from game.ui.board.routes import draw_route
from game.ui.canvas import Canvas
from game.ui.scenes.play.hud import LOWER, UPPER
from game.ui.theme import HEADING, MARGIN, SMALL, mix

STATES_A_FRAME = 700


class EditorBoard:
    def __init__(self, maze: Maze) -> None:
        self.board = Board(maze)
        self.board.shows_player, self.board.camera.overview = False, True
        self.survey = Survey(maze)
        self._route = Links(maze)

    def show(self, maze: Maze) -> None:
        if maze is not self.survey.maze:
            self.board.change_to(maze)
            self.survey = Survey(maze)
        if not self.survey.complete:
            self.survey.advance(STATES_A_FRAME)
            self._route = Links(maze, follow(maze, self.survey.route or ""))

    def draw(self, canvas: Canvas, area: Rect, cursor: Tile | None) -> None:
        board, theme = self.board, canvas.theme
        with board.drawing(canvas, area):
            size, (rows, columns) = max(3, round(board.camera.tile * 0.5)), board.camera.visible()
            cross = sprites.cross(size, mix(theme.floor, theme.warning, 0.8))
            spots = (tile for tile in self.survey.unreachable if tile[0] in rows and tile[1] in columns)
            canvas.surface.blits(
                [(cross, (x - size // 2, y - size // 2)) for x, y in map(board.camera.pixel, spots)], False
            )
            draw_route(canvas.surface, board.camera, theme, self._route)
        board.draw_cursor(canvas, cursor, theme.accent)
        self._draw_verdict(canvas)

    def _draw_verdict(self, canvas: Canvas) -> None:
        survey, theme, right = self.survey, canvas.theme, canvas.area.right - MARGIN
        if survey.route:
            verdict, colour = _("Par {par}").format(par=len(survey.route)), theme.text
        else:
            verdict, colour = (_("No route"), theme.warning) if survey.complete else ("…", theme.muted)
        canvas.text(verdict, (right, UPPER), HEADING, colour, anchor="midright", bold=True)
        remarks = [
            _("portal {symbol} needs a twin").format(symbol=portal)
            for portal in lone_portals(survey.maze)[:1]
        ]
        if lost := len(survey.unreachable):
            remarks.append(ngettext("× {n} tile can't be reached", "× {n} tiles can't be reached", lost))
        canvas.text("  ·  ".join(remarks), (right, LOWER), SMALL, theme.warning, anchor="midright")
