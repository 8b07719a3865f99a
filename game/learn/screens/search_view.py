"""One search on screen: its maze with the distances, once for each layer, and its frontier beneath."""

import math
from functools import partial

from pygame import Rect

from game.core.maze import Tile
from game.core.tiles import CRATE, KEYS, PIT
from game.i18n.translations import _
from game.learn.screens.narration import FRONTIER_NAMES, layer_name
from game.learn.screens.search_drawing import Snapshot, draw_search, looks, number_size, switched_pip
from game.learn.trace import Beat, Trace
from game.ui.art import shapes, tiles
from game.ui.board.panes import RULER, PanedBoard, pane_grid
from game.ui.canvas import Canvas
from game.ui.layout import BODY, SMALL
from game.ui.widgets import cells

# A label shows one entry of a frontier: its distance, and below that its tile and the rest of its state.


HEIGHT, PIECE_LINE, PIECE_ICON = 42, 16, 14


def _piece_lines(trace: Trace, entry: int) -> list[tuple[str, str]]:
    """Crates can be too many to list, so each arrangement of them has a number."""
    lines = []
    if trace.rules.crate_count:
        lines.append((CRATE, f"#{trace.arrangement_of(entry)}"))
    for symbol, (row, column) in trace.pieces_of(entry):
        if symbol not in (CRATE, PIT):
            lines.append((symbol, f"{row},{column}"))
    return lines


def label_pitch(canvas: Canvas, snapshot: Snapshot) -> tuple[int, int]:
    """The width and height that suit every label of a search, with the gaps between them."""
    canvas = canvas.crowded()
    trace, maze = snapshot.trace, snapshot.trace.maze
    tile, keys = f"{maze.height - 1},{maze.width - 1}", "".join(key for key in KEYS if key in maze.specials)
    widths = [36, canvas.measure(f"{tile} {keys.upper()}".strip(), SMALL - 1)]
    widths.append(canvas.measure(str(snapshot.furthest), BODY, bold=True))
    if trace.estimate:
        far, across = snapshot.furthest, maze.width + maze.height
        widths.append(canvas.measure(f"{far}+{across}={far + across}", SMALL - 1, bold=True) - 4)
    if pieces := _piece_lines(trace, 0):
        widths.append(canvas.measure(tile, SMALL - 1) + PIECE_ICON + 2)
    if trace.rules.crate_count:
        widths.append(canvas.measure("#000", SMALL - 1) + PIECE_ICON + 2)
    return max(widths) + 14, HEIGHT + PIECE_LINE * len(pieces)


def draw_label(
    canvas: Canvas, label: Rect, snapshot: Snapshot, entry: int, asked: Tile | None = None
) -> None:
    """The distance of the `asked` tile is hidden."""
    canvas = canvas.crowded()
    trace, (row, column) = snapshot.trace, snapshot.tile_of(entry)
    fill, edge, ink = looks(canvas.theme)["current" if entry == snapshot.current else "waiting"]
    distance = trace.distances[entry]
    number, size = str(distance), BODY
    if trace.estimate:
        estimate = trace.estimate(trace.states[entry])
        number, size = f"{distance}+{estimate}={distance + estimate}", SMALL - 1
    canvas.panel(label, fill, edge, width=1.5, radius=6)
    upper, lower = (label.centerx, label.top + 12), (label.centerx, label.top + 27)
    canvas.text("?" if (row, column) == asked else number, upper, size, ink, anchor="center", bold=True)
    canvas.text(
        f"{row},{column} {trace.keys_of(entry).upper()}".strip(), lower, SMALL - 1, ink, anchor="center"
    )
    if trace.is_switched(entry):
        canvas.stamp(switched_pip(canvas.theme, canvas.px(11)), (label.right - 3, label.top + 3))
    for line, (symbol, text) in enumerate(_piece_lines(trace, entry)):
        y = label.top + 43 + PIECE_LINE * line
        width = canvas.text(text, (label.centerx + PIECE_ICON / 2 + 1, y), SMALL - 1, ink, anchor="center")
        icon = tiles.special(canvas.theme, canvas.px(PIECE_ICON + 1), symbol)
        canvas.stamp(icon, (label.centerx - width / 2 - 2, y))


# The view.

CAPTION, TITLE, ICON = 20, 26, 16
HAND_GAP = 20  # between the label in hand and the frontier
SLIDE_SECONDS = 0.07
LAST_SHOWN = 2  # If the frontier does not fit its rows, this many of its last entries are still shown.


class SearchView:
    def __init__(self, trace: Trace) -> None:
        self.board = PanedBoard(trace.rules)
        self.board.shows_player, self.board.camera.overview = False, True
        self.snapshot = Snapshot(trace, 0)
        self.labels: dict[int, Rect] = {}  # where each entry was last drawn
        self.ellipsis: Rect | None = None  # where it stands for the entries that did not fit
        self.ellipsis_is_button = False  # If so, the screen draws it.
        self.shows_all_layers = True  # or else only that of the state in hand
        self.pointed_layer = 0
        self.most_rows = 2  # of labels
        self._layers: dict[int, Snapshot] = {}
        self._lag: dict[int, float] = {}  # This says how many slots each entry still has to slide.
        self._slots: dict[int, int] = {}
        self._stepped = False

    def show(self, trace: Trace, beat: int, smoothly: bool = True) -> None:
        old = self.snapshot
        if (trace, min(beat, len(trace) - 1)) != (old.trace, old.beat):
            self.snapshot, self._layers = Snapshot(trace, beat), {}
            self.board.change_to(trace.maze)
            self._stepped = smoothly and trace is old.trace and abs(self.snapshot.beat - old.beat) == 1
            self._lag = self._lag if self._stepped else {}

    def update(self, seconds: float, centre: Tile | None = None) -> None:
        self.board.camera.follow(centre or self.snapshot.place, seconds)
        kept = math.exp(-seconds / SLIDE_SECONDS)
        self._lag = {entry: lag * kept for entry, lag in self._lag.items() if abs(lag * kept) > 0.01}

    @property
    def moving(self) -> bool:
        return bool(self._lag)

    def draw(
        self, canvas: Canvas, rect: Rect, pointed: Tile | None = None, asked: Tile | None = None
    ) -> None:
        """Draw the search. Show the route to the `pointed` tile, and hide the `asked` tile's distance."""
        trace, (across, down) = self.snapshot.trace, label_pitch(canvas, self.snapshot)
        first = rect.left + (4 if trace.is_recursive else across + HAND_GAP)
        columns = max(2, (rect.right - first) // across)
        # The rows suit the whole search, so that the maze keeps its size from one step to the next.
        rows = min(self.most_rows, math.ceil(trace.largest_frontier(len(trace) - 1) / columns))
        box = Rect(first - 4, rect.bottom - rows * down - 7, rect.right - first + 4, rows * down + 4)
        self._draw_layers(
            canvas, Rect(rect.topleft, (rect.width, box.top - TITLE - rect.top)), pointed, asked
        )
        self._draw_titles(canvas, box, rect.left)
        self._draw_frontier(canvas, box, columns, rows, asked)

    # The maze

    def _draw_layers(self, canvas: Canvas, rect: Rect, pointed: Tile | None, asked: Tile | None) -> None:
        board, snapshot, trace = self.board, self.snapshot, self.snapshot.trace
        entries = trace.entries_on(pointed, snapshot.beat) if pointed else []
        shown = snapshot.subject if snapshot.current is None else snapshot.current
        layers = list(range(len(trace.layers))) if self.shows_all_layers else [trace.layer_of(shown)]
        self.pointed_layer = layers[min(board.pointed_pane, len(layers) - 1)]
        entries = [entry for entry in entries if trace.layer_of(entry) == self.pointed_layer] or entries
        route = trace.steps_to(entries[-1]) if entries else snapshot.route
        shown = entries[-1] if entries and trace.layer_of(entries[-1]) in layers else shown
        has_layers = len(trace.layers) > 1
        top = RULER + CAPTION if has_layers else RULER
        panes = cells(rect, *pane_grid(trace.maze, rect.size, len(layers), (RULER, top)), gap=0)
        board.panes = [
            Rect(pane.left + RULER, pane.top + top, pane.width - RULER, pane.height - top)
            for pane in panes[: len(layers)]
        ]
        for layer, pane in zip(layers, board.panes, strict=True):
            if has_layers and layer not in self._layers:
                self._layers[layer] = snapshot.in_layer(layer)
            part = self._layers.get(layer, snapshot)
            if part.shows(shown):
                board.show_searched(trace.states[shown], with_pieces=True)
            else:
                board.show_searched(trace.layers[layer], with_pieces=False)
            with board.drawing(canvas, pane):
                numbered = number_size(board.camera, snapshot) > 0
                board.is_numbered = partial(_has_distance, part) if numbered else lambda tile: False
                draw_search(canvas, board.camera, part, route, asked)
            above = board.draw_rulers(canvas) if numbered else board.top(canvas)
            if has_layers:
                self._draw_caption(canvas, layer, Rect(pane.left, above - CAPTION, pane.width, CAPTION))

    def _draw_caption(self, canvas: Canvas, layer: int, rect: Rect) -> None:
        """Name a layer, by its marks alone if there is no room for words."""
        trace, theme = self.snapshot.trace, canvas.theme
        state, name = trace.layers[layer], layer_name(trace, layer)
        icons = [tiles.special(theme, canvas.px(ICON), key) for key in trace.rules.keys_held(state)]
        if trace.rules.is_switched(state):
            icons.append(switched_pip(theme, canvas.px(11)))
        width, words = (ICON + 2) * len(icons), canvas.measure(name, SMALL, bold=True)
        if icons and width + words > rect.width:
            name, words = "", 0
        left = max(rect.left, rect.centerx - (width + words) / 2)
        for index, icon in enumerate(icons):
            canvas.stamp(icon, (left + (ICON + 2) * index + ICON / 2, rect.centery))
        canvas.text(name, (left + width, rect.centery), SMALL, bold=True, width=rect.width)

    # The frontier

    def _draw_titles(self, canvas: Canvas, box: Rect, left: int) -> None:
        snapshot, muted, y = self.snapshot, canvas.theme.muted, box.top - 10
        if not snapshot.trace.is_recursive:  # a call stack has the state in hand on top
            held = _("Tracing") if snapshot.kind is Beat.BACK else _("In hand")
            canvas.text(held, (left, y), SMALL, muted, width=box.left - left - 2)
            middle = box.top + label_pitch(canvas, snapshot)[1] / 2 + 2
            canvas.stamp(shapes.chevron(canvas.px(14), muted, "L"), (box.left - 10, middle))
        after = box.left + 14 + canvas.text(frontier_title(snapshot), (box.left + 4, y), SMALL, bold=True)
        notes = {
            "bfs": _("← leaves here, joins at the back"),
            "dfs": _("← joins and leaves here"),
            "recursive-dfs": _("← the latest call"),
            "astar": _("distance + estimate = sum"),
        }
        note = notes.get(snapshot.trace.method) or _("← leaves here")
        if canvas.measure(note, SMALL - 1) <= box.right - after:
            canvas.text(note, (after, y), SMALL, muted, width=box.right - after)

    def _draw_frontier(self, canvas: Canvas, box: Rect, columns: int, rows: int, asked: Tile | None) -> None:
        snapshot, waiting, room = self.snapshot, self.snapshot.frontier, columns * rows
        across, down = label_pitch(canvas, snapshot)

        def label_at(slot: int, lag: float = 0) -> Rect:
            row, column = divmod(slot, columns) if slot >= 0 else (0, slot)
            place = min(column + lag, columns - 1)
            place = max(place, -1 if row == 0 and not snapshot.trace.is_recursive else 0)
            left = box.left + 4 + round(place * across + min(place, 0) * HAND_GAP)
            return Rect(left, box.top + 4 + row * down, across - 4, down - 4)

        canvas.panel(box)
        slots, self.ellipsis = {entry: slot for slot, entry in enumerate(waiting[:room])}, None
        if len(waiting) > room:
            last = LAST_SHOWN if room > 2 * LAST_SHOWN else 0
            head = room - last - 1
            slots = {entry: slot for slot, entry in enumerate(waiting[:head])}
            slots |= {entry: slot for slot, entry in enumerate(waiting[len(waiting) - last :], head + 1)}
            self.ellipsis = label_at(head)
            if not self.ellipsis_is_button:
                canvas.text("…", self.ellipsis.center, colour=canvas.theme.muted, anchor="center")
        if snapshot.current is not None:
            slots.setdefault(snapshot.current, -1)
        if self._stepped:
            for entry, slot in slots.items():
                self._lag[entry] = self._lag.get(entry, 0) + self._slots.get(entry, slot + 1) - slot
        self._slots, self._stepped = slots, False
        self.labels = {entry: label_at(slot, self._lag.get(entry, 0)) for entry, slot in slots.items()}
        for entry, label in self.labels.items():
            draw_label(canvas, label, snapshot, entry, asked)


def frontier_title(snapshot: Snapshot) -> str:
    return f"{_(FRONTIER_NAMES[snapshot.trace.method])} ({len(snapshot.frontier)})"


def _has_distance(snapshot: Snapshot, tile: Tile) -> bool:
    return bool(snapshot.distances[tile] >= 0)
