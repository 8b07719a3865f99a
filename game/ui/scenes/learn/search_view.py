"""One search on screen: its maze with the wave, and its frontier in a row beneath."""

import math

from pygame import Rect

from game.core.maze import Tile
from game.core.search.trace import Beat, Trace
from game.i18n.translations import _
from game.ui.art import sprites
from game.ui.art.cat import cat
from game.ui.art.fonts import rendered
from game.ui.board.board import Board
from game.ui.board.camera import Place
from game.ui.board.wave import Moment, draw_wave, looks, number_size, switched_pip
from game.ui.canvas import Canvas
from game.ui.scenes.learn.narration import FRONTIER_NAMES
from game.ui.theme import BODY, SMALL

ROW_HEIGHT, CHIP_HEIGHT, RULER = 68, 42, 16
CAT_LINE, CAT_ICON = 16, 14
SLIDE_SECONDS = 0.07
LAST_SHOWN = 2  # If the frontier does not fit its row, this many of its last entries are still shown.


class SearchView:
    def __init__(self, trace: Trace) -> None:
        self.board = Board(trace.rules)
        self.board.shows_player, self.board.camera.overview = False, True
        self.moment = Moment(trace, 0)
        self.chips: dict[int, Rect] = {}  # where each entry was last drawn
        self._lag: dict[int, float] = {}  # This says how many slots each entry still has to slide.
        self._slots: dict[int, int] = {}
        self._stepped = False

    def show(self, trace: Trace, beat: int, smoothly: bool = True) -> None:
        old = self.moment
        if (trace, min(beat, len(trace) - 1)) != (old.trace, old.beat):
            self.moment = Moment(trace, beat)
            self.board.change_to(trace.maze)
            self._stepped = smoothly and trace is old.trace and abs(self.moment.beat - old.beat) == 1
            self._lag = self._lag if self._stepped else {}

    def update(self, seconds: float, centre: Tile | None = None) -> None:
        self.board.camera.follow(centre or self.moment.place, seconds)
        kept = math.exp(-seconds / SLIDE_SECONDS)
        self._lag = {entry: lag * kept for entry, lag in self._lag.items() if abs(lag * kept) > 0.01}

    @property
    def moving(self) -> bool:
        return bool(self._lag)

    @property
    def _cat_line(self) -> int:
        """The height that a chip gains to name the cat's tile."""
        return CAT_LINE * self.moment.trace.rules.has_cat

    def draw(
        self, canvas: Canvas, rect: Rect, pointed: Tile | None = None, asked: Tile | None = None
    ) -> None:
        """Draw the search. Show the route to the `pointed` tile, and hide the `asked` tile's distance."""
        board, moment = self.board, self.moment
        row_height = ROW_HEIGHT + self._cat_line
        area = Rect(rect.left + RULER, rect.top + RULER, rect.width - RULER, rect.height - row_height - RULER)
        with board.drawing(canvas, area):
            numbered = number_size(board.camera, moment) > 0
            board.is_numbered = lambda tile: numbered and moment.distances[tile] >= 0
            entries = moment.trace.entries_on(pointed, moment.beat) if pointed else []
            route = moment.trace.steps_to(entries[-1]) if entries else moment.route
            in_hand = moment.subject if moment.current is None else moment.current
            board.show_searched(moment.trace.states[entries[-1] if entries else in_hand])
            draw_wave(canvas, board.camera, moment, route, asked)
        if numbered and board.camera.shows_all:
            self._draw_rulers(canvas)
        self._draw_frontier(canvas, Rect(rect.left, area.bottom, rect.width, row_height), asked)

    def _draw_rulers(self, canvas: Canvas) -> None:
        camera, size = self.board.camera, canvas.px(11)
        aside = -0.4 - canvas.px(RULER / 2) / camera.tile
        places: list[tuple[Place, int]] = [((row, aside), row) for row in range(camera.maze.height)]
        places += [((aside, column), column) for column in range(camera.maze.width)]
        for place, number in places:
            if camera.tile >= 2 * size or number % 2:
                label = rendered(str(number), size, False, canvas.theme.muted)
                canvas.surface.blit(label, label.get_rect(center=camera.pixel(place)))

    def _draw_frontier(self, canvas: Canvas, rect: Rect, asked: Tile | None) -> None:
        moment, theme, maze = self.moment, canvas.theme, self.board.maze
        widest = f"{maze.height - 1},{maze.width - 1}"
        pitch = max(50, canvas.measure(widest, SMALL) + 18)
        height = CHIP_HEIGHT + self._cat_line
        if self._cat_line:
            pitch = max(pitch, canvas.measure(widest, SMALL - 1) + CAT_ICON + 16)
        first, top = rect.left + pitch + 20, rect.bottom - height - 4
        room = max(LAST_SHOWN + 2, (rect.right - first) // pitch)
        waiting = moment.frontier
        canvas.panel(Rect(first - 4, top - 1, rect.right - first + 4, height + 2))
        slots = {entry: slot for slot, entry in enumerate(waiting[:room])}
        if len(waiting) > room:
            head = room - LAST_SHOWN - 1
            slots = {entry: slot for slot, entry in enumerate(waiting[:head])}
            slots |= {entry: slot for slot, entry in enumerate(waiting[-LAST_SHOWN:], head + 1)}
            at = first + pitch * (head + 0.5) - 2, top + height / 2
            canvas.text("…", at, colour=theme.muted, anchor="center")
        if moment.current is not None:
            slots[moment.current] = -1
        for entry, slot in slots.items() if self._stepped else ():
            self._lag[entry] = self._lag.get(entry, 0) + self._slots.get(entry, slot + 1) - slot
        self._slots, self.chips, self._stepped = slots, {}, False

        held = _("Tracing") if moment.kind is Beat.BACK else _("In hand")
        canvas.text(held, (rect.left, top - 10), SMALL, theme.muted, width=pitch + 14)
        title = f"{_(FRONTIER_NAMES[moment.trace.method])} ({len(waiting)})"
        taken = canvas.text(title, (first, top - 10), SMALL, bold=True)
        notes = {"bfs": _("← leaves here, joins at the back"), "dfs": _("← joins and leaves here")}
        note = notes.get(moment.trace.method) or _("← leaves here")
        canvas.text(
            note, (first + taken + 10, top - 10), SMALL, theme.muted, width=rect.right - first - taken - 10
        )
        canvas.stamp(sprites.chevron(canvas.px(14), theme.muted, "L"), (first - 14, top + height / 2))
        for entry, slot in slots.items():
            place = min(slot + self._lag.get(entry, 0), room - 1)
            chip = Rect(first + round(place * pitch + min(place, 0) * 20), top + 2, pitch - 4, height - 4)
            self.chips[entry] = chip
            self._draw_chip(canvas, chip, entry, "current" if slot < 0 else "waiting", asked)

    def _draw_chip(self, canvas: Canvas, chip: Rect, entry: int, kind: str, asked: Tile | None) -> None:
        fill, edge, ink = looks(canvas.theme)[kind]
        (row, column), keys = self.moment.tile_of(entry), self.moment.trace.keys_of(entry)
        distance = "?" if (row, column) == asked else self.moment.trace.distances[entry]
        canvas.panel(chip, fill, edge, width=1.5, radius=6)
        upper, lower = (chip.centerx, chip.top + 12), (chip.centerx, chip.top + 27)
        canvas.text(
            f"{distance}{keys.upper()}", upper, BODY, ink, anchor="center", bold=True, width=chip.width - 4
        )
        if self.moment.trace.is_switched(entry):
            canvas.stamp(switched_pip(canvas.theme, canvas.px(11)), (chip.right - 5, chip.top + 5))
        canvas.text(f"{row},{column}", lower, SMALL - 1, ink, anchor="center")
        if cat_tile := self.moment.trace.cat_tile_of(entry):
            text, y = f"{cat_tile[0]},{cat_tile[1]}", chip.bottom - 11
            width = canvas.text(text, (chip.centerx + CAT_ICON / 2 + 1, y), SMALL - 1, ink, anchor="center")
            canvas.stamp(cat(canvas.theme, canvas.px(CAT_ICON)), (chip.centerx - width / 2 - 2, y))
