"""The maze in the editor, with its shortest route and the floor that can't be reached."""

from pygame import Rect

from game.core.editing import lone_portals
from game.core.maze import Maze, Tile
from game.core.rules import Rules
from game.core.search.reachability import Reachability
from game.i18n.translations import _, ngettext
from game.ui.art import sprites
from game.ui.board.board import Board
from game.ui.board.links import Links
from game.ui.board.routes import draw_route
from game.ui.canvas import Canvas
from game.ui.scenes.common.hud import LOWER, UPPER
from game.ui.theme import HEADING, MARGIN, SMALL, mix

STATES_A_FRAME = 1200


class EditorBoard:
    def __init__(self, maze: Maze) -> None:
        self.board = Board(Rules(maze))
        self.board.shows_player, self.board.camera.overview = False, True
        self.reachability = Reachability(maze)
        self._route, self._par = Links(maze), 0

    def show(self, maze: Maze) -> None:
        if maze is not self.reachability.maze:
            self.board.change_to(maze)
            self.reachability = Reachability(maze)
        if not self.reachability.complete:
            self.reachability.advance(STATES_A_FRAME)
            steps = list(self.board.rules.follow(self.reachability.route or ""))
            self._route, self._par = Links(maze, steps), sum(made.cost for made in steps)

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
        board.draw_cursor(canvas, cursor, theme.accent)
        self._draw_verdict(canvas)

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
        canvas.text(verdict, (right, UPPER), HEADING, colour, anchor="midright", bold=True)
        remarks = [
            _("portal {symbol} needs a twin").format(symbol=portal)
            for portal in lone_portals(reachability.maze)[:1]
        ]
        if reachability.has_too_many_states:
            remarks.append(_("too many positions to play: use fewer crates, or less room"))
        if lost := len(reachability.unreachable):
            remarks.append(ngettext("× {n} tile can't be reached", "× {n} tiles can't be reached", lost))
        canvas.text("  ·  ".join(remarks), (right, LOWER), SMALL, theme.warning, anchor="midright")
