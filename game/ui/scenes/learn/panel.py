"""The panel beside a search, with its pseudocode, narration, counts and legend."""

from pygame import Rect

from game.core.search.trace import Beat
from game.core.tiles import KEYS, PIECES, SWITCH
from game.i18n.phrases import moves_text
from game.i18n.translations import _
from game.ui.art import sprites
from game.ui.board.search_drawing import Snapshot, looks
from game.ui.canvas import Canvas
from game.ui.scenes.learn.narration import sentence
from game.ui.scenes.learn.pseudocode import pseudocode
from game.ui.theme import BODY, GAP, HEADING, SMALL
from game.ui.widgets import cells

LINE, LEGEND_HEIGHT = 19, 44
COUNTS_HEIGHT = 54


def split(room: Rect) -> tuple[Rect, Rect]:
    """Split an area into one part for the maze and one for the panel to its right."""
    width = min(max(room.width * 3 // 10, 262), 340)
    panel = Rect(room.right - width, room.top, width, room.height - 4)
    return Rect(room.topleft, (room.width - width - GAP, room.height)), panel


def draw_panel(canvas: Canvas, rect: Rect, snapshot: Snapshot) -> None:
    theme, lines = canvas.theme, pseudocode(snapshot.trace)
    box = Rect(rect.topleft, (rect.width, len(lines) * LINE + GAP))
    canvas.panel(box, edge=theme.line)
    for index, (indent, text, beats) in enumerate(lines):
        line = Rect(box.left + 6, box.top + 6 + index * LINE, box.width - 12, LINE)
        if lit := snapshot.kind in beats:
            canvas.panel(line.inflate(0, -1), theme.accent, radius=4)
        left, colour = line.left + 6 + 11 * indent, theme.on_accent if lit else theme.muted
        canvas.text(text, (left, line.centery), SMALL, colour, bold=lit, width=line.right - left - 2)
    canvas.paragraph(sentence(snapshot), Rect(rect.left + 4, box.bottom + GAP, rect.width - 8, 0), BODY)
    legend = Rect(rect.left, rect.bottom - LEGEND_HEIGHT, rect.width, LEGEND_HEIGHT)
    draw_counts(canvas, Rect(rect.left, legend.top - COUNTS_HEIGHT - 6, rect.width, COUNTS_HEIGHT), snapshot)
    draw_legend(canvas, legend, columns=2)


def _has_any(snapshot: Snapshot, symbols: str) -> bool:
    return any(symbol in snapshot.trace.maze.specials for symbol in symbols)


def draw_counts(canvas: Canvas, rect: Rect, snapshot: Snapshot, with_route: bool = False) -> None:
    trace = snapshot.trace
    visited = _("States visited") if _has_any(snapshot, KEYS + SWITCH + PIECES) else _("Tiles visited")
    counts = [
        (visited, str(trace.visited(snapshot.beat))),
        (_("Most waiting"), str(trace.largest_frontier(snapshot.beat))),
    ]
    if with_route:
        known = trace.route is not None and snapshot.kind in (Beat.FOUND, Beat.BACK)
        unknown = _("none") if snapshot.kind is Beat.NO_ROUTE else "–"
        counts.append((_("Route length"), moves_text(trace.route_cost) if known else unknown))
    draw_numbers(canvas, rect, counts)


def draw_numbers(canvas: Canvas, rect: Rect, counts: list[tuple[str, str]]) -> None:
    """Draw each value over its label, side by side."""
    theme = canvas.theme
    for (label, value), cell in zip(counts, cells(rect, len(counts), 1, gap=6), strict=True):
        canvas.panel(cell)
        room = cell.width - 8
        canvas.text(value, (cell.centerx, cell.top + 19), HEADING - 4, anchor="center", bold=True, width=room)
        canvas.text(label, (cell.centerx, cell.bottom - 13), SMALL, theme.muted, anchor="center", width=room)


def draw_legend(canvas: Canvas, rect: Rect, columns: int) -> None:
    names = {
        "current": _("In hand"),
        "waiting": _("Waiting"),
        "finished": _("Finished"),
        "route": _("The route"),
    }
    for (kind, name), cell in zip(names.items(), cells(rect, columns, 4 // columns, gap=0), strict=True):
        canvas.stamp(
            sprites.square(canvas.px(16), *looks(canvas.theme)[kind][:2]), (cell.left + 12, cell.centery)
        )
        if kind == "finished":
            for step, colour in enumerate(canvas.theme.heat):
                canvas.panel(Rect(cell.left + 4 + 4 * step, cell.centery - 8, 4, 16), colour, radius=0)
        canvas.text(name, (cell.left + 27, cell.centery), SMALL, canvas.theme.muted, width=cell.width - 28)
