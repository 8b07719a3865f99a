"""A tile's rule as a small looping animation, for those who can't yet read its sentence."""

from pygame import Rect

from game.core.maze import Maze
from game.core.rules import Rules
from game.core.tiles import KINDS, TileKind
from game.ui.board.board import Board
from game.ui.canvas import Canvas

LONGEST = max(len(kind.demo[0]) for kind in KINDS)  # tiles
MOVE_SECONDS, END_SECONDS = 0.55, 1.2
PLAY_SECONDS = 30  # Then it rests, and so does the processor.


class Demo:
    def __init__(self, kind: TileKind) -> None:
        self.kind = kind
        self._rules = Rules(Maze.from_rows([kind.demo[0]]))
        self._seconds_left = float(PLAY_SECONDS)
        self._rewind()

    def _rewind(self) -> None:
        self.board, self._state = Board(self._rules), self._rules.start
        self.board.camera.overview, self.board.walker.facing = True, "R"
        self.board.shows_start = False  # It would pass for a part of the rule.
        self._keys, self._wait = list(self.kind.demo[1]), MOVE_SECONDS

    @property
    def is_playing(self) -> bool:
        """It stops only at its beginning, where all of its tiles can be seen."""
        return self._seconds_left > 0 or self._state != self._rules.start or self.board.moving

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        self.board.update(seconds)
        if self.is_playing:
            self._wait -= seconds
        if self._wait > 0:
            return
        if not self._keys:
            self._rewind()
            return
        move = self._keys.pop(0)
        self._wait = MOVE_SECONDS if self._keys else END_SECONDS
        if made := self._rules.step(self._state, move):
            self._state = made.state
            self._wait *= made.cost
            self.board.walk(made)
        else:
            self.board.mouse.bump(move)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        with self.board.drawing(canvas, rect):
            pass
