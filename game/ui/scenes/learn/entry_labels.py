"""A label shows one entry of a frontier: its distance, and below that its tile and the rest of its state."""

from pygame import Rect

from game.core.maze import Tile
from game.core.search.trace import Trace
from game.core.tiles import CRATE, KEYS, PIT
from game.ui.art import tiles
from game.ui.board.search_drawing import Snapshot, looks, switched_pip
from game.ui.canvas import Canvas
from game.ui.theme import BODY, SMALL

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
